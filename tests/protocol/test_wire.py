"""The wire format changes only on purpose, and the docs keep up with it."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import jsonschema
import msgpack
import pytest

from eights_protocol.codec import decode_request, decode_update, encode
from eights_protocol.errors import ErrorCode
from eights_protocol.events import Event
from eights_protocol.requests import Request
from eights_protocol.rules import Rules
from eights_protocol.schema import schema
from eights_protocol.updates import Update
from tests.protocol.examples import EVENTS, REQUESTS, UPDATES
from tests.support.servers import ServerProcess

DOCS = Path(__file__).parents[2] / "docs"


def frames_in(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return {kind: bytes.fromhex(frame) for kind, frame in map(str.split, lines)}


GOLDEN = frames_in("golden.txt")
REVISION_0 = frames_in("golden_revision_0.txt")  # as release 0.1.0 wrote them


def test_there_is_an_example_of_every_message_and_event():
    for examples, union in [(REQUESTS, Request), (UPDATES, Update), (EVENTS, Event)]:
        assert {type(example) for example in examples} == set(get_args(union))


@pytest.mark.parametrize("message", REQUESTS + UPDATES, ids=lambda message: message.type)
def test_a_message_has_its_golden_frame(message):
    decode = decode_request if message in REQUESTS else decode_update

    assert encode(message) == GOLDEN[message.type]
    assert decode(GOLDEN[message.type]) == message


def holds(whole, part):
    if isinstance(part, dict):
        return all(name in whole and holds(whole[name], value) for name, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("kind", REVISION_0)
def test_a_frame_of_revision_0_is_still_read_whole(kind):
    is_request = any(request.type == kind for request in REQUESTS)
    message = (decode_request if is_request else decode_update)(REVISION_0[kind])

    assert holds(msgpack.unpackb(encode(message)), msgpack.unpackb(REVISION_0[kind]))


def test_the_schema_is_plain_enough_for_a_strict_validator_of_either_draft():
    for draft in (jsonschema.Draft7Validator, jsonschema.Draft202012Validator):
        validator = draft(schema())
        assert validator.is_valid({"type": "hello", "name": "Ada"})
        assert not validator.is_valid({"type": "hello", "name": "A" * 21})
        assert not validator.is_valid({"type": "say", "text": ""})

    assert '"discriminator"' not in json.dumps(schema())


def test_the_published_schema_is_current_and_accepts_the_golden_frames():
    published = json.loads((DOCS / "protocol.schema.json").read_text("utf-8"))
    validator = jsonschema.Draft202012Validator(published)

    assert published == schema()
    assert all(validator.is_valid(msgpack.unpackb(frame)) for frame in GOLDEN.values())
    assert not validator.is_valid({"type": "move", "seq": 1, "move": "1X"})


def test_the_docs_name_every_message_event_field_and_error_code():
    words = set(get_args(ErrorCode))
    for name, definition in schema()["$defs"].items():
        fields = definition.get("properties", {})
        words |= set(fields) if name != Rules.__name__ else set()
        words |= {fields["type"]["const"]} if "type" in fields else set()
    protocol, rules = ((DOCS / page).read_text("utf-8") for page in ("protocol.md", "rules.md"))

    assert {word for word in words if f"`{word}`" not in protocol} == set()
    assert {name for name in Rules.model_fields if f"`{name}`" not in rules} == set()


def test_the_client_in_the_docs_plays_a_match(tmp_path):
    script = re.search(
        r"```python\n(.*?)```", (DOCS / "protocol.md").read_text("utf-8"), re.DOTALL
    )[1]
    with ServerProcess(tmp_path / "data") as server:
        printed = subprocess.check_output([sys.executable, "-c", script, server.url], text=True)

    assert re.fullmatch(r"Winning seats: \[[012]\]\n", printed)
