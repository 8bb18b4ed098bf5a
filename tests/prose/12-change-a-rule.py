from itertools import pairwise

import pytest

from cardgames import (
    Card,
    Effect,
    ElevenAndAHalf,
    HundredAndOne,
    ObstacleRace,
    RuleError,
    bots,
    simulate,
)
from cardgames.analysis.studies import one_seat_a_deal

GIVEN = ["about 45 minutes", "play 10,000 deals"]


def played(game, deals=10_000):
    return simulate(game, bots.greedy, deals, seed=1)


def score(results):
    return one_seat_a_deal(results.scores).mean()


def claims(nb):
    jack, small = Card("JH"), nb.SmallJack()
    yield from (f"the jack counts {small.value(jack)}", f"a jack's value is {small.value(jack)}")
    yield f"a jack still costs {small.penalty(jack)}"
    yield f"brings the total to {nb.shown('jack-table').deal.scene.focus.limit}"
    hand = nb.shown("jack-table").deal.hands[0]
    yield f"you hold {sum(card.rank == 'J' for card in hand)} jacks"
    yield f"a total of {max(n for n in range(12) if not nb.eleven.refusal(jack, n))} or less"
    old, new = played(nb.eleven), played(small)
    yield f"falls from {score(old):.0f} to {score(new):.0f}"
    assert new.count("drawn").mean() < old.count("drawn").mean()

    nine = nb.shown("nine-table").deal
    yield f"each now adds {nine.play('9H').hand_sizes[1] - nine.hand_sizes[1]} cards"
    assert nine.after("JH JS").winners == (1,)
    old, new = played(HundredAndOne()), played(nb.NastyNine())
    yield f"from {old.moves.mean():.0f} moves to {new.moves.mean():.0f}"
    again = changed(HundredAndOne, "effect", "9", Effect(again=True))
    assert played(again).moves.mean() < old.moves.mean()

    old, new = played(ObstacleRace()), played(nb.tens)
    yield f"from {score(old):.1f} points to {score(new):.1f}"
    (gap,) = {high - low for low, high in pairwise(old.game.obstacles[1:])}
    yield f"were {gap} apart"

    with pytest.raises(RuleError, match="`return` missing"):
        played(nb.Broken(), 1)
    with pytest.warns(UserWarning):
        changed(ElevenAndAHalf, "value", "jack", 5)
    with pytest.raises(RuleError, match="choice"):
        changed(HundredAndOne, "is_wild", "J", True)
    the_ideas_can_be_played()


def changed(parent, rule, starts, answer):
    """The game in which `rule` gives `answer` for the cards whose code `starts` so."""

    def new(self, card, *more):
        return answer if card.startswith(starts) else getattr(parent, rule)(self, card, *more)

    return type("Changed", (parent,), {rule: new})()


def the_ideas_can_be_played():
    class Double(ObstacleRace):
        def points(self, before, after):
            return 2 * super().points(before, after)

    class NoAceOnAce(HundredAndOne):
        def refusal(self, card, top, named):
            both = card.rank == top.rank == "A"
            return "No ace on an ace." if both else super().refusal(card, top, named)

    ideas = [
        changed(ElevenAndAHalf, "value", "Q", 0),
        changed(ElevenAndAHalf, "total_after", "K", 0),
        changed(ElevenAndAHalf, "penalty", "QS", 100),
        changed(ObstacleRace, "value", "K", (4, -4)),
        Double(),
        changed(HundredAndOne, "effect", "J", Effect(skips=True)),
        changed(HundredAndOne, "is_wild", ("QS", "QC"), False),
        NoAceOnAce(),
        changed(HundredAndOne, "penalty", "9", 9),
    ]
    for game in ideas:
        original = type(game).__base__()
        assert (played(game, 50).scores != played(original, 50).scores).any()

    # The challenge can be met.
    quick = changed(ElevenAndAHalf, "total_after", ("K", "Q"), 0)
    assert played(quick, 1000).moves.mean() < played(ElevenAndAHalf(), 1000).moves.mean() * 2 / 3
