"""Asking a server at a new address to prove that it holds a seat. See `eights_protocol.proof`."""

import asyncio
import hmac
from typing import Final, Literal, TypeAlias

from eights_client.net.connection import ConnectionToServer
from eights_protocol.proof import hash_of, proof_key_of, proof_of
from eights_protocol.requests import Challenge
from eights_protocol.shuffle import new_secret
from eights_protocol.updates import Proof

# A `wrong` proof comes from a stranger, or from the real server through a stranger or a forwarder.
Outcome: TypeAlias = Literal["proven", "wrong", "no_proof"]

_ANSWER_SECONDS: Final = 5.0


async def challenge(connection: ConnectionToServer, token: str) -> Outcome:
    """Call it before `hello`, and trust the outcome for this connection only. Raises Failure."""
    nonce = new_secret()
    right = proof_of(proof_key_of(token), nonce, *connection.peer)
    await connection.send(Challenge(token_hash=hash_of(token), nonce=nonce))
    try:
        answer = await asyncio.wait_for(connection.receive(), _ANSWER_SECONDS)
    except TimeoutError:
        raise connection.stopped_answering() from None
    if not isinstance(answer, Proof):
        return "no_proof"
    return "proven" if hmac.compare_digest(answer.value, right) else "wrong"
