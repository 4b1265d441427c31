from eights_client.net.hand_so_far import merge
from tests.support.records import finished_match

FIRST, SECOND = (list(hand.events) for hand in finished_match(hands=2).hands[:2])


def test_events_without_a_deal_follow_the_known_ones():
    assert merge(FIRST[:5], FIRST[5:8]) == (FIRST[:8], 5, False)


def test_a_hand_told_again_after_a_reconnect_undoes_nothing():
    assert merge(FIRST[:5], FIRST[:8]) == (FIRST[:8], 5, False)


def test_a_server_that_went_back_undoes_the_later_events():
    assert merge(FIRST[:8], FIRST[:5]) == (FIRST[:5], 5, True)


def test_another_deal_replaces_the_hand():
    assert merge(FIRST, SECOND[:3]) == (SECOND[:3], 0, True)
