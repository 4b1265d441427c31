"""A client written from the protocol docs alone: plain maps, none of the product's models."""

import asyncio

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

PATIENCE = 20


class Peer:
    def __init__(self, socket):
        self.socket = socket
        self.heard = []
        self.last = {}  # the newest message of each type

    @classmethod
    async def connect(cls, url, **options):
        return cls(await connect(url, subprotocols=["eights.v1"], proxy=None, **options))

    @classmethod
    async def hello(cls, url, name="Ada", *, token=None, password=None, revision=0, **options):
        """Connect and say hello, following redirects."""
        peer = await cls.connect(url, **options)
        hello = {"name": name, "token": token, "password": password}
        hello |= {"revision": revision} if revision else {}  # as a released client says it
        await peer.send("hello", **hello)
        answer = await peer.expect("welcome", "redirect")
        if answer["type"] == "redirect":
            await peer.close()
            return await cls.hello(answer["url"], **hello, **options)
        return peer

    token = property(lambda self: self.last["welcome"]["token"])
    room = property(lambda self: self.last["room"])
    state = property(lambda self: self.last["state"])
    code = property(lambda self: self.room["code"])

    async def send(self, kind, **fields):
        await self.socket.send(msgpack.packb({"type": kind, **fields}))

    async def receive(self):
        async with asyncio.timeout(PATIENCE):
            message = msgpack.unpackb(await self.socket.recv())
        self.heard.append(message)
        self.last[message["type"]] = message
        return message

    async def expect(self, *kinds, where=lambda message: True):
        """The next message of one of these types. An error that was not asked for fails."""
        while True:
            message = await self.receive()
            if message["type"] in kinds and where(message):
                return message
            assert message["type"] != "error" or "error" in kinds, message

    async def ask(self, kind, **fields):
        """Send a request that changes the room, and wait for that."""
        await self.send(kind, **fields)
        return await self.expect("room")

    async def refused(self, kind, **fields):
        """Send a request, and return the code of its error."""
        await self.send(kind, **fields)
        return (await self.expect("error"))["code"]

    async def move(self, move=None):
        await self.send("move", seq=self.state["seq"], move=move or self.state["legal"][0])

    async def play_until(self, event):
        """Play the first legal move, and ask for each next hand, until a state has this event."""
        state = self.last.get("state") or await self.expect("state")
        while not any(happened["type"] == event for happened in state["events"]):
            if state["legal"]:
                await self.move()
            elif state["table"]["turn"] is None and self.room["you"] is not None:
                await self.send("ready")
            state = await self.expect("state")
        return state

    async def closed(self):
        """Read to the end, and return the close code."""
        try:
            while True:
                await self.receive()
        except ConnectionClosed:
            return self.socket.close_code

    async def close(self):
        await self.socket.close()

    def drop(self):
        self.socket.transport.abort()


async def table(url, humans, *, seats=None, start=True, connect=None, **options):
    """A room with this many people in it. Once started, each has the first state."""
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gil"][:humans]
    peers = [await Peer.hello(url, name, **connect or {}) for name in names]
    await peers[0].ask("create", seats=seats or max(humans, 2), **options)
    for peer in peers[1:]:
        await peer.ask("join", code=peers[0].code)
    if start:
        await peers[0].send("start")
        for peer in peers:
            await peer.expect("state")
    return peers


async def take_turns(peers, moves):
    """Make this many moves, or deals, at a table of people only."""
    for _ in range(moves):
        mover = next((peer for peer in peers if peer.state["legal"]), None)
        if mover:
            await mover.move()
        else:
            for peer in peers:
                await peer.send("ready")
        for peer in peers:
            await peer.expect("state")


LONGEST_RULES = {"free_draw": True, "draw_limit": 1, "max_reshuffles": 100}


def stalling_move(legal, cards, stock):
    """A move that drags a hand out under `LONGEST_RULES`: use up the stock, then refill it."""
    plays = [move for move in legal if move not in ("draw", "pass")]
    if "draw" in legal and stock:
        return "draw"
    if plays and not stock and len(cards) > 2:
        return plays[0]
    return next((move for move in ("draw", "pass") if move in legal), legal[0])


async def drag_out(peers, moves):
    """Make this many stalling moves at a table of people only, or fewer if the hand ends."""
    for made in range(moves):
        mover = next((peer for peer in peers if peer.state["legal"]), None)
        if not mover:
            return made
        state = mover.state
        await mover.move(stalling_move(state["legal"], state["hand"], state["table"]["stock"]))
        for peer in peers:
            await peer.expect("state")
            peer.heard.clear()
    return moves


def on_the_wire(message, opcode=0x2):
    """A client's WebSocket frame, for sending many in one write. `message` is a map, or bytes."""
    payload = message if isinstance(message, bytes) else msgpack.packb(message)
    return Frame(Opcode(opcode), payload).serialize(mask=True)
