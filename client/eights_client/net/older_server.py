"""Playing at a server of release 0.1.0, which speaks revision 0 of the protocol."""

from typing import Final

from eights_client.failure import Failure
from eights_protocol.requests import AskReview, Configure, Create, Request

_KNOWN_TO_REVISION_0: Final = {
    *("hello", "create", "configure", "join", "watch", "start", "move", "ready", "back", "leave"),
    *("remove", "reopen", "say", "entropy", "ask_hint", "ask_review", "ask_record", "ask_tables"),
}


def as_known_to(revision: int, request: Request) -> Request:
    """The request as a server of this revision takes it. Raises Failure if it cannot do that."""
    if revision >= 1:
        return request
    if request.type not in _KNOWN_TO_REVISION_0:
        raise _too_old("do that")
    if isinstance(request, Create | Configure) and (request.title or request.kept):
        raise _too_old("name or keep a table")
    if isinstance(request, Create) and request.practice:
        raise _too_old("open a practice table")
    if isinstance(request, Create | Configure | AskReview) and request.rules:
        if request.rules.revision > revision:
            raise _too_old("play by those rules")
        return request.model_copy(update={"rules": request.rules.for_revision_0()})
    return request


def _too_old(deed: str) -> Failure:
    message = f"This server is too old to {deed}: upgrade Crazy Eights on its computer."
    return Failure("old_server", message)
