"""A room that comes from a backup plays on from no secret that may have been revealed."""

from eights_protocol.shuffle import commitment_to
from tests.support.rooms import Table


def events(person, kind):
    states = [said for said in person.heard if said["type"] == "state"]
    return [event for state in states for event in state["events"] if event["type"] == kind]


def revealed(person):
    return {commitment_to(over["secret"]) for over in events(person, "hand_over")}


def test_the_hand_in_play_and_the_next_are_dealt_from_new_secrets():
    table, ada, bo = Table.started(2, rules={"hands": 5})
    backup = table.back_up()
    table.play_until(lambda: len(revealed(ada)) == 2)
    table.restore(backup)
    ada_again, _ = table.resume(ada), table.resume(bo)
    table.play_until(lambda: len(revealed(ada_again)) == 2)

    assert [dealt["number"] for dealt in events(ada_again, "dealt")] == [1, 2]
    assert not revealed(ada) & revealed(ada_again)


def test_a_hand_that_is_dealt_again_keeps_its_number_dealer_and_scores():
    table, ada, _ = Table.started(2, rules={"hands": 5})
    table.play_until(lambda: len(events(ada, "dealt")) == 3)
    table.restore(table.back_up())
    before, (after,) = events(ada, "dealt")[-1], events(table.resume(ada), "dealt")

    assert [after[field] for field in ("number", "dealer", "scores")] == [
        before[field] for field in ("number", "dealer", "scores")
    ]
    assert after["commitment"] != before["commitment"]


def test_between_hands_the_result_stands_and_the_old_entropy_is_dropped():
    table, ada, bo = Table.started(2, rules={"hands": 5})
    table.finish_hand()
    promised = ada.last["next_deal"]["commitment"]
    table.ask(bo, "entropy", commitment=promised, value="1" * 64)
    table.restore(table.back_up())
    again = table.resume(ada)
    assert revealed(again) == revealed(ada)
    assert again.last["next_deal"]["commitment"] != promised
    table.ask(again, "ready")

    assert events(again, "dealt")[-1]["entropy"] == [None, None]


def test_each_player_is_told_once_however_late_they_come_back():
    table, ada, bo = Table.started(2)
    table.restore(table.back_up())
    assert table.resume(ada).codes("notice") == ["restored"]
    table.restart()

    assert table.resume(bo).codes("notice") == ["restored"]
    assert table.resume(ada).codes("notice") == []
