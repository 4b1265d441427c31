"""What the benchmarks' scripted players do at their tables."""

from time import perf_counter

from tests.support.peers import Peer, take_turns


async def time_a_move(peers: list[Peer]) -> float:
    """From sending the next move to every player having it."""
    began = perf_counter()
    await take_turns(peers, 1)
    return perf_counter() - began


async def next_state(peer: Peer) -> None:
    """Wait for the table to change. Between hands, that takes our `ready`."""
    if peer.state["table"]["turn"] is None:
        await peer.send("ready")
    await peer.expect("state")


async def resume(url: str, before: Peer) -> Peer:
    """Sit down again on a new connection, and wait for the cards."""
    peer = await Peer.hello(url, token=before.token, ping_interval=None)
    await peer.expect("state")
    return peer
