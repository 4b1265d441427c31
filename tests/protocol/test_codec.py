import random
from contextlib import suppress

import msgpack
import pytest
from pydantic import ValidationError

from eights_protocol.codec import MAX_DEPTH, decode_request, decode_update, encode, update_adapter
from eights_protocol.errors import Refusal
from eights_protocol.events import Passed
from tests.protocol.examples import REQUESTS, UPDATES
from tests.support.fuzz import mangled


def nested(depth):
    return [nested(depth - 1)] if depth else 0


def packed(kind, **fields):
    return msgpack.packb({"type": kind, **fields})


@pytest.mark.parametrize(
    "frame",
    [
        b"",
        b"\xc1",
        b"\x93\x01\x02\x03",
        b"\xdd\xff\xff\xff\xff",  # a list that claims four billion items
        b"\xdc\x0f\xff" * 1300,  # nested lists that each claim thousands
        b"\x91" * 2000,
        b"\x81\x01\x02",  # a number as a key
        b"\x81\xa4type\xa2\xff\xfe",  # not UTF-8
        packed("ready") + b"\x00",
        packed("ready", extra=nested(MAX_DEPTH)),
        packed("ready", extra="x" * 17_000),
        packed("ready", extra=msgpack.Timestamp(1)),
        packed("shout"),
        packed(["ready"]),
        packed("move", seq=True, move="7H"),
        packed("move", seq=-1, move="7H"),
        packed("move", seq=1, move="7H\n"),
        packed("move", seq=1, move="7H:S+"),
        packed("create", seats=8),
        packed("create", seats=2, pace=float("nan")),
        packed("create", seats=2, rules={"preset": ["party"]}),
        packed("create", seats=2, rules={"stacking": True}),
        packed("create", seats=2, rules={"drawlimit": 3}),
        packed("hello", name=b"Ada"),
        packed("hello", name="\u200b "),
        packed("hello", name="x" * 21),
        packed("say", text="x" * 201),
    ],
    ids=lambda frame: frame[:30].hex(),
)
def test_a_malformed_request_is_refused(frame):
    with pytest.raises(Refusal) as refused:
        decode_request(frame)

    assert refused.value.code == "bad_message"


def test_a_refusal_names_the_cause_and_repeats_no_input():
    for frame, sentence in [
        (packed("create", seats=9), "create.seats: Input should be less than or equal to 7."),
        (packed("hello", name="\x1b[2J" * 9), "A name can have at most 20 characters."),
        (packed("\x1b[2J"), "The type is missing or unknown."),
    ]:
        with pytest.raises(Refusal) as refused:
            decode_request(frame)
        assert str(refused.value) == sentence


def test_a_frame_full_of_bad_items_is_refused_at_the_first():
    bad = {"type": "hand_over", "winners": [9] * 1000, "hands": [[0] * 1000] * 10}
    with pytest.raises(ValidationError) as refused:
        update_adapter().validate_python({"type": "state", "events": [bad] * 10, "hand": [0] * 99})

    assert refused.value.error_count() < 20


def test_a_code_is_read_in_any_case_with_stray_spaces():
    assert decode_request(packed("join", code=" acd-ef h\r\n")).code == "ACDEFH"


def test_unknown_fields_events_and_messages_are_ignored():
    state = UPDATES[2].model_dump() | {"new": 1}
    state["events"] = [{"type": "danced"}, {"type": "passed", "seat": 1, "new": 1}]

    assert decode_update(msgpack.packb(state)).events == [Passed(seat=1)]
    assert decode_update(packed("fireworks")) is None
    assert decode_request(packed("ready", extra=nested(MAX_DEPTH - 1))).type == "ready"


def test_a_servers_text_is_cleaned_by_the_client_too():
    said = decode_update(packed("said", seat=0, name="A\x1b[31m", text="\u202ehi\x07"))

    assert (said.name, said.text) == ("A[31m", "hi")


@pytest.mark.parametrize(
    ("decode", "examples"), [(decode_request, REQUESTS), (decode_update, UPDATES)]
)
def test_fuzzed_frames_decode_or_are_refused_and_nothing_else(decode, examples):
    chance, accepted = random.Random(1), 0
    for _ in range(10_000):
        with suppress(Refusal):
            if message := decode(mangled(chance.choice(examples).model_dump(), chance)):
                accepted += 1
                assert decode(encode(message)) == message

    assert 100 < accepted < 9_000
