"""The form for a game with real cards."""

import pytest

from cardgames import ElevenAndAHalf, advise, real_game

STORY = {"hand": "QH KD 3C 5C 8D 9S", "moves": "JS draw KC"}


def labels(form):
    return [field["label"] for field in form.shown["fields"]]


def test_it_shows_the_hint_and_the_odds_of_the_followed_view():
    form = real_game(ElevenAndAHalf(), **STORY)
    assert form.view == ElevenAndAHalf().follow(**STORY)
    assert str(advise(form.view, seed=1).reason) in form.shown["hint"]["reason"]
    assert [row["move"] for row in form.shown["odds"]["rows"]] == ["K♦", "Q♥"]
    assert form.shown["facts"] == ["Total: 11", "Cards held: Fox 6, Owl 8, Wolf 6", "Stock: 30"]
    assert "Game" not in labels(form)


def test_a_mistake_is_named_and_takes_the_old_advice_away():
    form = real_game(ElevenAndAHalf(), **STORY)
    form.typed = STORY | {"moves": "JS 5H"}
    assert form.shown["error"].startswith("Move 2 (Owl: 5♥) cannot be right.")
    assert (form.view, form.shown.get("hint"), form.shown.get("odds")) == (None, None, None)
    form.typed = STORY | {"names": "Ana, Bo, ana"}
    assert "same name" in form.shown["error"]
    form.typed = STORY | {"names": "Ana"}
    assert "2 to 10 players" in form.shown["error"]
    assert "Every move since the deal" in labels(form)


def test_the_game_its_rules_its_players_and_the_dealer_can_be_chosen():
    form = real_game()
    assert (form.view, "Turned up at the deal" in labels(form)) == (None, False)
    typed = {"game": "Eleven and a Half", "names": "Ana, Bo", "dealer": "Ana"}
    trumps = next(field for field in form.shown["fields"] if field["name"].endswith(" trumps"))
    typed |= {trumps["name"]: trumps["options"][1], "hand": "2C 3C 4C 5C 6C 7C 8C"}
    form.typed = typed
    assert "1 card is turned up" in form.shown["error"]
    form.typed = typed | {"table": "9H", "moves": "Bo: 2H"}
    assert form.view.game == ElevenAndAHalf(players=2, trumps="first")
    assert form.shown["status"] == "Your turn. Your only move: draw."
    form.typed = {"game": "Pentagon", "dealer": "Ana", "hand": "6C 7C 8C 9C 10C"}
    assert form.shown["status"].startswith("To play: Owl.")


def test_match_scores_reach_the_view_or_are_refused():
    form = real_game(ElevenAndAHalf(), **STORY)
    form.typed = STORY | {"totals": "40, −20; 7"}
    assert form.view.totals == (40, -20, 7)
    for typed in ("40, 7", "40, 2.5, 7"):
        form.typed = STORY | {"totals": typed}
        assert form.shown["error"].startswith("Give 3 whole numbers")


def test_cards_must_be_given_as_text():
    with pytest.raises(TypeError, match="hand must be one text"):
        real_game(hand=["KS"])
