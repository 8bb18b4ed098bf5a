"""A student changes one plain function."""

import random

import pytest

from cardgames import (
    Effect,
    ElevenAndAHalf,
    FiftyOne,
    HundredAndOne,
    ObstacleRace,
    RuleError,
    advise,
    bots,
    pack,
    simulate,
)


def changed(game, **rules):
    return type("Mine", (game,), {"__module__": "__main__", **rules})


def test_the_jack_counts_five():
    class JackFive(ElevenAndAHalf):
        def value(self, card):
            return 5 if card.rank == "J" else super().value(card)

    deal = JackFive().position("JS 9S", "4C", seed=1)
    assert deal.play("JS").commentary[-1] == "Seat 0 plays J♠: the total is 9. (E2)"
    assert repr(deal.game) == "JackFive(players=3)"
    assert deal.game != ElevenAndAHalf()
    trace = simulate(JackFive(), bots.careful, deals=50, seed=1).trace()
    jacks = trace[trace.move == "JS"]
    assert set(jacks.total - jacks.before) == {5}


def test_a_nine_makes_the_next_player_draw():
    class Nines(HundredAndOne):
        def effect(self, card):
            return Effect(draws=2) if card.rank == "9" else super().effect(card)

    deal = Nines().position("9S JC", "10S", seed=1).play("9S")
    assert (deal.hand_sizes, deal.turn) == ((1, 4, 2, 2), 1)
    assert deal.commentary[-1].endswith("Seat 1 draws 2 cards.")


def test_a_rule_that_changes_no_answer_is_pointed_out():
    class Jacks(ElevenAndAHalf):
        def value(self, card):
            return 5 if card.rank == "jack" else super().value(card)

    with pytest.warns(UserWarning, match="Jacks.value always gives the same answer") as caught:
        Jacks()
    assert caught[0].filename == __file__


def test_a_students_own_refusal_is_the_reason_given():
    def refusal(self, card, top, named):
        return "No {nines}!" if card.rank == "9" else HundredAndOne.refusal(self, card, top, named)

    assert (
        changed(HundredAndOne, refusal=refusal)().position("9S JS", "10S").why_not("9S")
        == "No {nines}!"
    )


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        (ElevenAndAHalf, {"value": lambda self, card: 0}),
        (ElevenAndAHalf, {"value": lambda self, card: 13}),
        (ElevenAndAHalf, {"value": lambda self, card: 12}),
        (ElevenAndAHalf, {"penalty": lambda self, card: -50 * (card.suit == "H")}),
        (ElevenAndAHalf, {"hand_size": 3, "pack": pack(36, jokers=2)}),
        (ObstacleRace, {"value": lambda self, card: -1}),
        (FiftyOne, {"value": lambda self, card: 0}),
        (HundredAndOne, {"is_wild": lambda self, card: card.rank == "8"}),
        (HundredAndOne, {"is_wild": lambda self, card: False, "pack": pack(52)}),
        (HundredAndOne, {"effect": lambda self, card: Effect(draws=9, skips=True)}),
        (HundredAndOne, {"effect": lambda self, card: Effect(cover="match")}),
        (HundredAndOne, {"pack": pack(36, packs=2)}),
    ],
)
def test_odd_but_playable_changes_end_and_add_up(game, rules):
    results = simulate(changed(game, **rules)(), bots.careful, deals=50, seed=1)
    deal = results.deal(3)
    assert [sum(line.points for line in lines) for lines in deal.scoring] == results.scores[
        3
    ].tolist()
    middle = deal.steps[len(deal.steps) // 2]
    assert advise(middle.view(middle.turn), deals=20).best in middle.legal_moves
    assert all(deal.commentary)


@pytest.mark.parametrize(
    ("game", "rules", "message"),
    [
        (ElevenAndAHalf, {"value": lambda self, card: None}, "`return` missing"),
        (ElevenAndAHalf, {"value": lambda self, card: -1}, "from 0 to"),
        (ElevenAndAHalf, {"value": lambda self, card: 0.3}, "a whole number or a half"),
        (ElevenAndAHalf, {"value": lambda self, card: "5"}, "gave '5'"),
        (ElevenAndAHalf, {"value": lambda self, card: float("nan")}, "nan"),
        (ElevenAndAHalf, {"value": lambda card: 5}, r"def value\(self, card\):"),
        (ElevenAndAHalf, {"value": lambda self, card: int(card.rank)}, r"\(J♣\) failed"),
        (ElevenAndAHalf, {"limit": 21}, "no rule called limit"),
        (ElevenAndAHalf, {"hand_size": lambda self: 5}, "is a value"),
        (ObstacleRace, {"amount": lambda self, move: 1}, "worked out from the rules"),
        (ObstacleRace, {"jumped": lambda self, before, after: 0}, "failed with TypeError"),
        (ElevenAndAHalf, {"value": lambda self, card: random.randrange(9)}, "same answer"),
        (ElevenAndAHalf, {"refusal": lambda self, card, total: None}, "from 0 to 12"),
        (ElevenAndAHalf, {"refusal": lambda self, card, total: False}, "None to allow"),
        (ElevenAndAHalf, {"valeu": lambda self, card: 5}, "no rule called valeu"),
        (ElevenAndAHalf, {"value": 5}, "is a function"),
        (ElevenAndAHalf, {"hand_size": 30}, "from 1 to 17"),
        (ObstacleRace, {"value": lambda self, card: 2.5}, "whole number"),
        (ObstacleRace, {"value": lambda self, card: ()}, "or a tuple of them"),
        (ObstacleRace, {"value": lambda self, card: tuple(range(9))}, "different moves"),
        (ObstacleRace, {"points": lambda self, before, after: 10**9}, "-999 to 999"),
        (ObstacleRace, {"finish": 20, "players": 5}, "can make 20, .* finish above 20"),
        (FiftyOne, {"finish": 8}, "can make 8, which ends the deal"),
        (HundredAndOne, {"effect": lambda self, card: 2}, "an Effect"),
        (HundredAndOne, {"effect": lambda self, card: Effect(draws=-1)}, "draws must be"),
        (HundredAndOne, {"refusal": lambda self, card, top, named: "No"}, "could never end"),
        (HundredAndOne, {"is_wild": lambda self, card: None}, "True or False"),
        (HundredAndOne, {"bonus": lambda self, card, total: None}, "`return` missing"),
    ],
)
def test_a_change_that_breaks_the_game_is_explained(game, rules, message):
    with pytest.raises(RuleError, match=message):
        simulate(changed(game, **rules)(), bots.random, deals=20, seed=1)
