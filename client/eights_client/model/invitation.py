"""Inviting phones to a table: its link, and that link as a QR code."""

from functools import lru_cache
from typing import TypeAlias

from eights_client.model.app import App
from eights_client.model.joined_room import JoinedRoom

Modules: TypeAlias = tuple[tuple[bool, ...], ...]


def table_link(app: App, joined: JoinedRoom) -> str | None:
    """The URL that seats a browser at this table, if a page is served for it."""
    page = None if joined.solo else app.client.page_url(joined.session)
    return page and page + joined.game.room.code


@lru_cache(maxsize=256)
def qr_modules(link: str) -> Modules:
    """The rows of the smallest QR code for a link, without its quiet zone. True is dark."""
    import segno  # only a lobby needs it

    # After the scheme, the link to an IPv4 address has only characters that pack tightly.
    scheme, colon, rest = link.partition(":")
    code = segno.make_qr([scheme, colon + rest])  # type: ignore[arg-type]
    return tuple(tuple(map(bool, row)) for row in code.matrix)
