"""The numbers in "Conditional probability"."""

from cardgames import Card, odds, outlook
from cardgames.analysis.estimate import mean
from cardgames.analysis.written import figure, percent

GIVEN = ["45 minutes", "The total is 11, and two players", "on 11", "1,000 hands", "1,000 cases"]


def claims(nb):
    game, hand, size = nb.game, nb.game.hand_size, len(nb.game.pack)
    ace, jack, queen, king = (figure(game.value(Card(f"{rank}S"))) for rank in "AJQK")
    limit = max(total for total in range(20) if not game.refusal(Card("KS"), total))
    yield f"An ace adds {ace}, a jack {jack}, a queen {queen} and a king {king}"
    yield from (f"{hand} cards", f"total at {limit} or less", f"makes exactly {limit}")

    fit, kings = (sum(map(test, game.pack)) for test in (nb.fits, nb.is_king))
    view = nb.later.view(0)
    assert [step.legal_moves for step in nb.later.steps[1:3]] == [("draw",), ("KD",)]
    yield from (f"{words} {view.total}" for words in ("make the total", "You made", "stays at"))
    yield from (f"{fit} cards", f"{kings} kings", f"with chance {kings}/{size}")
    yield f"given that it fits: {kings}/{fit}. Fits, given that it is a king: {kings}/{kings}"

    stuck, kingless = round(1000 * nb.stuck), round(1000 * nb.no_king)
    yield f"| Stuck | {stuck} | 0 | {stuck} |"
    yield f"| Not stuck | {kingless - stuck} | {1000 - kingless} | {1000 - stuck} |"
    yield f"| All | {kingless} | {1000 - kingless} | 1,000 |"
    yield f"{stuck} of {stuck} hands have no king: {percent(mean(nb.has_no_king).value)}"
    yield f"{stuck} of {kingless} hands are stuck: {percent(nb.stuck / nb.no_king)}"
    yield f"Deal {len(nb.deals):,} times"
    assert mean(nb.is_also_stuck).low < nb.stuck / nb.no_king < mean(nb.is_also_stuck).high

    theirs = [card for card in game.pack if not nb.fits(card)][:hand]
    rest = [card for card in game.pack if card not in theirs]
    yours = odds.count(rest, hand, nb.is_king).at_least(1)
    assert mean(nb.usually).high < mean(nb.now).low < yours < mean(nb.now).high
    yield f"the other {len(rest)} cards"
    yield f"gives {percent(yours)}, up from {percent(1 - nb.no_king)}"

    unseen, good, held = len(view.unseen), sum(map(nb.fits, view.unseen)), view.hand_sizes[1]
    blind, others = percent(odds.count(view.unseen, held, nb.fits)[0]), unseen - hand
    again = 1 - good / others
    panel = next(n for n in outlook(view, seed=1).moves["KS"].values() if not isinstance(n, int))
    assert panel.low < again < panel.high
    yield f"{unseen} cards that you cannot see, and {good} of them fit"
    yield from (f"holds {held} cards", f"just {blind} of the time")
    yield f"the other {others} unseen cards, and {good} of those fit"
    yield f"chance {others - good}/{others}, or {again:.0%}"
    yield f"from {blind} to {again:.0%}"
