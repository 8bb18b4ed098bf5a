"""Whose cards are sent to the page, and when."""

import json

import pytest

from cardgames import GAMES, ElevenAndAHalf, ObstacleRace


def sent(player):
    return json.dumps(
        [player.table.frame, player.odds, player.table._repr_mimebundle_()["image/png"]]
    )


def test_nothing_sent_changes_when_hidden_cards_are_swapped(sit):
    game = ElevenAndAHalf()
    hidden = [["2C 3C", "4D 5D"], ["4D JS", "KH 2C"]]
    one, other = (sit(game.position("KS QH", "9H", seed=1, others=hands)) for hands in hidden)
    assert sent(one.send("hint")) == sent(other.send("hint"))


@pytest.mark.parametrize("people", [0, 1, 2])
@pytest.mark.parametrize("kind", GAMES)
def test_no_frame_names_a_card_that_nobody_at_the_screen_has_seen(sit, kind, people):
    player = sit(kind(), seed=5, people=people)
    seen = set()
    while not (deal := player.table.deal).is_over:
        seen |= set(deal.table)
        allowed = [0] if people == 1 else [deal.turn] if deal.turn < people else []
        assert set(player.open_hands) <= set(allowed)
        known = seen.union(*(deal.hands[seat] for seat in player.open_hands))
        text = json.dumps([player.table.frame, repr(player.table)], ensure_ascii=False)
        named = {card for card in deal.game.pack if f'"{card}' in text or card.label in text}
        assert named <= known | {move.card for _, move in deal.history}
        player.step()


def test_hands_are_covered_between_people(sit):
    player = sit(ObstacleRace(), seed=1, people=2, names="Ona, Ben")
    assert (player.open_hands, player["prompt"]) == ({}, "Pass the screen on. To play: Ona")
    assert not player.send("hint")["hint"] and not player.odds["rows"]
    assert list(player.send("reveal").open_hands) == [0]
    assert (player.step().open_hands, player["prompt"]) == ({}, "Pass the screen on. To play: Ben")
    assert list(player.send("reveal").open_hands) == [1]
    assert player.send("undo").open_hands == {}


def test_friends_can_hide_their_cards_and_cannot_undo_a_deal_that_lay_open(sit):
    player = sit(ObstacleRace(), seed=1, people=2).send("reveal")
    assert player.tool("cover")["enabled"]
    assert player.send("cover").open_hands == {}
    assert not player.finish_deal().tool("undo")["enabled"]
    assert player.send("undo").table.deal.is_over


def test_a_friend_who_sits_down_has_not_seen_the_hand_that_is_played(sit):
    player = sit(ObstacleRace()).choose("start", code="tiger").step()
    seen = player.table.deal
    assert "new match" in player.choose("set", people="2")["message"]
    assert player.open_hands == {} and player.table.match.seed != "tiger"
    covered = player.table.deal
    assert player.choose("set", people="3").table.deal is covered
    assert player.send("undo").table.deal is seen


def test_a_projector_hides_cards_and_answers_until_asked(sit):
    player = sit(ObstacleRace(), seed=1, projector=True)
    assert (player.open_hands, player["odds"]) == ({}, None)
    assert player.send("reveal").send("odds").send("hint").odds["rows"]
    player.send("cover")
    assert (player.open_hands, player.odds["rows"], player["hint"]) == ({}, [], None)
    player.send("reveal").step()
    assert (list(player.open_hands), player["odds"]) == ([0], None)


def test_a_projector_steps_forward_and_back_only_when_told(sit):
    player = sit(ObstacleRace(), seed=1, projector=True, people=0)
    assert player["wait"] is None
    assert player.send("forward").send("forward")["step"] == 2
    deal = player.table.deal
    assert player.send("back").send("back")["step"] == 0
    assert player.send("forward").send("forward").table.deal is deal
    while not player.table.deal.is_over:
        assert player.send("forward").open_hands == {}
    assert player["scoring"] is None
    assert len(player.send("reveal").open_hands) == 4
