"""Two servers that announce themselves under another's identity, for a network namespace.

    python -m tests.support.impostors OWN_ADDRESS REAL_SERVER_URL

One makes its proofs up, and the other passes everything on to the real server. Each prints the
type of every message that it hears, and the relay prints those of the answers too.
"""

import asyncio
import sys

from websockets.asyncio.client import connect

from eights_server.net.mdns import announce
from eights_server.settings import ServerSettings
from tests.support.relays import Relay, Script, listening


def telling(who):
    def tell(message):
        secrets = [name for name in ("token", "password") if message.get(name)]
        print(who, message["type"], *secrets, flush=True)
        return message

    return tell


def make_up_a_proof(message):
    telling("liar hears")(message)
    return {"type": "proof", "value": "0" * 64}


async def main(address, real_url):
    async with connect(real_url, subprotocols=["eights.v1"], proxy=None) as real:
        identity = real.response.headers["Eights-Server"]
    relay = Relay(real_url, up=telling("relay hears"), down=telling("relay passes on"))
    async with (
        listening(Script(make_up_a_proof), identity, host=address) as liar_url,
        listening(relay, identity, host=address) as relay_url,
    ):
        ports = [int(url.rpartition(":")[2]) for url in (liar_url, relay_url)]
        settings = ServerSettings(host=address)
        print("ready", flush=True)
        await asyncio.gather(*(announce(identity, settings, port) for port in ports))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
