"""People drop, idle and come back."""

import pytest

from tests.support.rooms import Table


def status(person, at):
    return person.room["seats"][at]["status"]


def test_a_resumed_player_gets_the_same_seat_hand_and_log():
    table, _, bo = Table.started(2)
    table.play_until(lambda: table.room.seq == 9)
    log = [event for said in bo.heard if said["type"] == "state" for event in said["events"]]
    table.drop(bo)
    again = table.resume(bo)

    assert [said["type"] for said in again.heard[:1]] == ["room"]
    assert (again.room["you"], again.room["seats"][1]["name"]) == (1, "Bo")
    assert (again.state["hand"], again.state["events"]) == (bo.state["hand"], log)


def test_the_newest_connection_wins_and_the_old_one_is_told():
    table, ada, bo = Table.started(2)
    table.resume(bo)

    assert (bo.codes("error"), bo.dismissed, bo.guest.room) == (["replaced"], True, None)
    assert status(ada, 1) == "here"


def test_after_the_grace_period_a_bot_covers_the_seat_until_its_owner_returns():
    table, ada, bo = Table.started(2)
    table.turn_of(bo)
    seq = ada.state["seq"]
    table.drop(bo)
    table.wait(29)
    assert (status(ada, 1), ada.state["seq"]) == ("away", seq)
    table.wait(1)
    assert (status(ada, 1), ada.state["seq"]) == ("covered", seq + 1)
    table.resume(bo)

    assert status(ada, 1) == "here"


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_the_bot_that_covers_a_seat_is_the_medium_one_whatever_the_tables_level(level):
    def events_seen_by(person):
        return [message["events"] for message in person.heard if message["type"] == "state"]

    table, against_medium = Table.started(1, level="medium")
    table.finish_match()
    table, against_cover, bo = Table.started(2, level=level)
    table.drop(bo)
    table.finish_match()

    assert events_seen_by(against_cover) == events_seen_by(against_medium)


def test_a_bot_that_was_about_to_move_never_plays_for_someone_who_is_back():
    table, ada, bo = Table.started(2)
    table.turn_of(ada)
    table.drop(bo)
    table.wait(30)
    table.turn_of(bo)
    seq = ada.state["seq"]
    table.wait(0.9)
    bo = table.resume(bo)
    table.wait(30)

    assert ada.state["seq"] == seq
    assert round(bo.state["timer"]) == 60


def test_neither_reconnecting_nor_saying_back_holds_a_timed_table():
    table, ada, bo = Table.started(2)
    table.turn_of(bo)
    seq = ada.state["seq"]
    for _ in range(6):
        table.drop(bo)
        table.wait(5)
        bo = table.resume(bo)
        table.ask(bo, "back")
        table.wait(5)

    assert (bo.state["seq"], bo.codes("notice")) == (seq + 1, ["timed_out"])


def test_a_host_who_ignores_the_wish_for_a_rematch_loses_the_role():
    table, _, bo = Table.started(2, rules={"hands": 1})
    table.finish_match()
    table.ask(bo, "ready")
    table.wait(120)
    assert (bo.room["phase"], bo.room["host"]) == ("over", 1)
    table.ask(bo, "start")

    assert bo.room["phase"] == "playing"


def test_when_every_human_drops_the_table_pauses():
    table, ada, bo = Table.started(2, seats=4)
    watcher = table.watch("Cy")
    table.play_until(lambda: table.room.turn == 2)
    seq = ada.state["seq"]
    table.drop(ada)
    table.drop(bo)
    table.wait(3600)
    assert (watcher.room["paused"], watcher.state["seq"]) == ("empty", seq)
    ada = table.resume(ada)
    table.wait(1)

    assert (ada.room["paused"], status(ada, 1)) == (None, "away")
    assert ada.state["seq"] > seq


def test_an_idle_player_gets_a_warning_then_an_automatic_turn_then_bot_cover():
    table, ada, bo = Table.started(2)
    table.turn_of(bo)
    seq = bo.state["seq"]
    assert ada.state["timer"] == 60
    table.wait(50)
    assert (bo.codes("notice"), bo.state["seq"]) == (["hurry"], seq)
    table.wait(30)
    assert (bo.codes("notice"), table.room.turn) == (["hurry", "timed_out"], 0)
    assert status(ada, 1) == "here"
    table.turn_of(bo)
    table.wait(60)
    assert status(ada, 1) == "covered"
    table.ask(bo, "back")

    assert status(ada, 1) == "here"
    assert ada.codes("notice") == ["timed_out"] * 2
    assert ada.last["notice"]["message"] == "Bo ran out of time."


def test_a_move_forgives_an_earlier_time_out():
    table, ada, bo = Table.started(2)
    for _ in range(2):
        table.turn_of(bo)
        table.wait(60)
        table.turn_of(bo)
        table.move(bo)

    assert (bo.codes("notice").count("timed_out"), status(ada, 1)) == (2, "here")


def test_two_idle_players_do_not_have_their_match_finished_for_them():
    table, ada, _ = Table.started(2)
    table.wait(100_000)

    assert ada.room["phase"] == "playing"
    assert sorted(status(ada, at) for at in (0, 1)) == ["covered", "here"]


def test_a_lone_human_has_no_timer():
    table, ada = Table.started(1, seats=3)
    table.turn_of(ada)
    seq = ada.state["seq"]
    table.wait(3600)

    assert (ada.state["timer"], ada.state["seq"]) == (None, seq)


def test_the_timer_stops_when_only_one_human_is_left_and_restarts_with_company():
    table, ada, bo = Table.started(2)
    table.turn_of(ada)
    table.drop(bo)
    assert ada.last["timer"]["seconds"] is None
    table.wait(3600)
    table.resume(bo)

    assert (ada.last["timer"]["seconds"], ada.codes("notice")) == (60, [])


def test_the_host_can_change_the_timer_or_turn_it_off():
    table, ada, bo = Table.started(2)
    table.ask(ada, "configure", turn_timer=20)
    assert bo.last["timer"]["seconds"] == 20
    table.ask(ada, "configure", turn_timer=0)
    table.wait(3600)

    assert (bo.last["timer"]["seconds"], bo.state["seq"]) == (None, 1)
