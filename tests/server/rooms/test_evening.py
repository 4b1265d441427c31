"""Scores are credited to whoever earned them, and add up over the evening."""

import pytest

from tests.support.rooms import Table


def started(humans, seats=None, **options):
    return Table.started(humans, seats, revision=1, **options)


def tally(person):
    return {
        row["name"]: (row["matches_played"], row["matches_won"], row["hands_won"])
        for row in person.last["tally"]["rows"]
    }


def results(person, kind):
    states = [said for said in person.heard if said["type"] == "state"]
    return [event for state in states for event in state["events"] if event["type"] == kind]


def test_the_sheet_keeps_who_played_each_hand_through_a_restart():
    table, ada, bo = started(2, rules={"hands": 5})
    table.finish_hand()
    table.ask(bo, "leave")
    table.play_until(lambda: len(results(ada, "hand_over")) == 2)
    table.restart()
    rows = table.resume(ada).last["sheet"]["rows"]

    assert [(row["number"], row["names"]) for row in rows] == [
        (1, ["Ada", "Bo"]),
        (2, ["Ada", "Ben"]),
    ]
    assert [row["points"] for row in rows] == [end["points"] for end in results(ada, "hand_over")]


@pytest.mark.parametrize(("scoring", "worst"), [("winner", min), ("penalty", max)])
def test_a_latecomer_takes_the_seat_of_the_worst_placed_bot(scoring, worst):
    table, ada = started(1, seats=4, rules={"hands": 20, "scoring": scoring})
    table.play_until(lambda: len(results(ada, "hand_over")) == 10)
    late, scores = table.join("Late"), results(ada, "hand_over")[-1]["scores"]
    table.ask(ada, "ready")

    assert scores[late.room["you"]] == worst(scores[1:])


def test_the_tally_runs_across_rematches_changes_of_rules_and_restarts():
    table, ada, bo = started(2, rules={"hands": 3})
    table.finish_match()
    table.ask(ada, "start")
    table.finish_match()
    table.ask(ada, "reopen")
    table.ask(ada, "configure", rules={"preset": "family"})
    table.ask(ada, "start")
    table.finish_match()
    table.restart()

    def won(kind, at):
        return sum(at in end["winners"] for end in results(bo, kind))

    expected = {
        name: (3, won("match_over", at), won("hand_over", at))
        for at, name in enumerate(["Ada", "Bo"])
    }
    assert tally(bo) == tally(table.resume(ada)) == expected


def test_a_cleared_tally_stays_cleared():
    table, ada = started(1, rules={"hands": 2})
    table.finish_hand()
    table.ask(ada, "clear_tally")
    table.restart()

    assert tally(ada) == {}
    assert "tally" not in table.resume(ada).last


def test_anyone_can_change_their_name_in_the_lobby_and_their_results_follow():
    table, ada, bo = started(2, rules={"hands": 1})
    assert table.refusal(bo, "rename", name="Bob") == "wrong_phase"
    table.finish_match()
    before = tally(ada)
    table.ask(ada, "reopen")
    table.ask(bo, "rename", name=" ADA ")

    assert ada.room["seats"][1]["name"] == "ADA 2"
    assert tally(ada) == {"Ada": before["Ada"], "ADA 2": before["Bo"]}


def test_someone_who_came_in_under_anothers_name_does_not_take_their_results():
    table, ada, bo = started(2, rules={"hands": 1})
    table.finish_match()
    table.ask(ada, "reopen")
    table.ask(bo, "leave")
    table.ask(table.join("Bo"), "rename", name="Cy")

    assert set(tally(ada)) == {"Ada", "Bo"}


def test_renaming_twice_does_not_take_anothers_results():
    table, ada, bo = started(2, rules={"hands": 1})
    table.finish_match()
    table.ask(ada, "reopen")
    table.ask(bo, "leave")
    for name in ("Bo", "Ada"):
        table.ask(ada, "rename", name=name)

    assert "Ada" not in tally(ada)


def test_a_kept_table_waits_with_its_name_rules_and_tally_after_everyone_has_left():
    table, ada, bo = started(2, rules={"preset": "party", "hands": 1})
    table.ask(ada, "configure", title=" Sunday  night ", kept=True, locked=True)
    table.finish_match()
    before = tally(ada)
    for person in (ada, bo):
        table.ask(person, "leave")
    table.restart()
    bo = table.join("bo")
    assert (bo.room["title"], bo.room["rules"]["preset"]) == ("Sunday night", "party")
    assert (bo.room["host"], tally(bo)) == (bo.room["you"], before)
    table.ask(bo, "start")
    table.finish_match()

    assert tally(bo)["bo"][0] == 2


def test_a_client_of_revision_0_is_sent_none_of_this():
    table, ada = Table.started(1, rules={"hands": 1})
    table.finish_match()

    assert not {"sheet", "tally"} & {*ada.last, *table.resume(ada).last}


def test_a_latecomer_who_has_a_bots_name_keeps_it_and_the_bot_takes_another():
    table, ada = started(1, seats=4, rules={"hands": 3})
    latecomers = [table.join(seat["name"]) for seat in ada.room["seats"][1:3]]
    table.play_until(lambda: latecomers[0].room["you"] is not None)
    names = [seat["name"] for seat in ada.room["seats"]]

    assert [names[late.room["you"]] for late in latecomers] == ["Ben", "Cleo"]
    assert len(set(names)) == 4
