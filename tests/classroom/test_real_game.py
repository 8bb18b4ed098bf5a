"""The form for a game with real cards."""

import pytest

from cardgames import ElevenAndAHalf, advise, real_game

STORY = {"hand": "QH KD 3C 5C 8D 9S", "moves": "JS draw KC"}


def labels(shown):
    return [field["label"] for field in shown["fields"]]


def test_it_shows_the_hint_and_the_odds_of_the_followed_view():
    form = real_game(ElevenAndAHalf(), **STORY)
    assert form.view == ElevenAndAHalf().follow(**STORY)
    shown = form.reply(STORY)
    assert str(advise(form.view, seed=1).reason) in shown["hint"]["reason"]
    assert [row["move"] for row in shown["odds"]["rows"]] == ["K♦", "Q♥"]
    assert shown["facts"] == ["Total: 11", "Cards held: Fox 6, Owl 8, Wolf 6", "Stock: 30"]
    assert "Game" not in labels(shown)


def test_a_mistake_is_named_and_takes_the_old_advice_away():
    form = real_game(ElevenAndAHalf(), **STORY)
    shown = form.reply(STORY | {"moves": "JS 5H"})
    assert shown["problem"].startswith("Move 2 (Owl: 5♥) cannot be right.")
    assert (form.view, shown.get("hint"), shown.get("odds")) == (None, None, None)
    assert "same name" in form.reply(STORY | {"names": "Ana, Bo, ana"})["problem"]
    for names in ("Ana", ""):
        shown = form.reply(STORY | {"names": names})
        assert "2 to 10 players" in shown["problem"]
        assert "Every move since the deal" in labels(shown)


# Release 0.2.0 kept each choice by its words.
@pytest.mark.parametrize(
    ("game", "trumps"), [("ElevenAndAHalf", "first"), ("Eleven and a Half", "first card")]
)
def test_the_game_its_rules_its_players_and_the_dealer_can_be_chosen(game, trumps):
    form = real_game()
    assert (form.view, "Turned up at the deal" in labels(form.reply({}))) == (None, False)
    typed = {"game": game, "names": "Ana, Bo", "dealer": "Ana"}
    typed |= {"Eleven and a Half trumps": trumps, "hand": "2C 3C 4C 5C 6C 7C 8C"}
    assert "1 card is turned up" in form.reply(typed)["problem"]
    shown = form.reply(typed | {"table": "9H", "moves": "Bo: 2H"})
    assert form.view.game == ElevenAndAHalf(players=2, trumps="first")
    assert shown["status"] == "Your turn. Your only move: draw."
    shown = form.reply({"game": "Pentagon", "dealer": "Ana", "hand": "6C 7C 8C 9C 10C"})
    assert shown["status"].startswith("To play: Owl.")


def test_match_scores_reach_the_view_or_are_refused():
    form = real_game(ElevenAndAHalf(), **STORY)
    form.reply(STORY | {"totals": "40, −20; 7"})
    assert form.view.totals == (40, -20, 7)
    for typed in ("40, 7", "40, 2.5, 7"):
        assert form.reply(STORY | {"totals": typed})["problem"].startswith("Give 3 whole numbers")


def test_cards_must_be_given_as_text():
    with pytest.raises(TypeError, match="hand must be one text"):
        real_game(hand=["KS"])
