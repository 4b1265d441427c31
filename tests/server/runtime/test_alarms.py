"""Rooms are woken when their clocks say so, and those that are due together share a timer."""

from unittest.mock import patch

import pytest

from eights_server.rooms.clock import Clock
from eights_server.runtime.alarms import TICK_SECONDS, Alarms

NOW = 100.0


class Sleeper:
    """As much of a room as an alarm needs."""

    def __init__(self, seconds):
        self.clock = Clock(move_at=NOW + seconds)


class Timers(list):
    """Stands for the event loop, whose timers then ring only when a test says so."""

    def call_later(self, delay, ring, tick):
        self.append((delay, lambda: ring(tick)))

    def ring_all(self):
        while self:
            self.pop(0)[1]()


@pytest.fixture
def timers():
    timers = Timers()
    with patch("asyncio.get_running_loop", lambda: timers):
        yield timers


def test_rooms_of_one_tick_share_a_timer_that_is_never_early(timers):
    woken, rooms = [], [Sleeper(0.802), Sleeper(0.807)]
    alarms = Alarms(woken.append)
    for room in rooms:
        alarms.update(room, NOW)

    [(delay, _)] = timers
    timers.ring_all()

    assert 0.807 <= delay <= 0.802 + TICK_SECONDS
    assert (woken, len(alarms)) == (rooms, 0)


def test_a_room_that_is_due_does_not_wait_for_a_tick(timers):
    Alarms(print).update(Sleeper(0), NOW)

    assert [delay for delay, _ in timers] == [0]


def test_an_alarm_is_brought_forward_but_not_put_back(timers):
    woken, room = [], Sleeper(5.005)
    alarms = Alarms(woken.append)
    for seconds in (5.005, 9.005, 1.005):
        room.clock.move_at = NOW + seconds
        alarms.update(room, NOW)

    assert [round(delay) for delay, _ in timers] == [5, 1]
    timers.ring_all()
    assert woken == [room]


def test_a_room_is_not_woken_if_waking_another_cancels_its_alarm(timers):
    woken, first, second = [], Sleeper(1), Sleeper(1)

    def wake(room):
        woken.append(room)
        alarms.cancel(second)

    alarms = Alarms(wake)
    alarms.update(first, NOW)
    alarms.update(second, NOW)
    timers.ring_all()

    assert woken == [first]
