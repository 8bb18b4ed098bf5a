"""The numbers in "Counting and the long run"."""

from cardgames import Card, odds, pack
from cardgames.analysis.estimate import mean
from cardgames.analysis.written import figure, percent

GIVEN = [
    "45 minutes",
    "in two ways",
    "at 11½",
    "a total of 11½",
    "meet 11½",
    "on 11",
    "on 11½",
    "less than 10%",
    "30 trials",
    "30 hands",
    "3,000 hands",
    "five times",
    "19 experiments out of 20",
    "| 3 | ? | ? | ? |",
]


def claims(nb):
    game, hand = nb.game, nb.game.hand_size
    ace, jack, queen, king = (figure(game.value(Card(f"{rank}S"))) for rank in "AJQK")
    limit = max(total for total in range(20) if not game.refusal(Card("KS"), total))
    yield f"An ace adds {ace}, a jack {jack}, a queen {queen} and a king {king}"
    yield from (f"{hand} cards", f"total at {limit} or less", f"exactly {limit} is allowed")

    deal = nb.shown("hand-table").deal
    by_ace, by_queen, by_king = map(deal.play, ("AD", "QH", "KS"))
    assert len(deal.legal_moves) == 3
    assert (by_queen.legal_moves, by_king.legal_moves) == (("draw",), ("AC",))
    assert by_ace.scores[0] > 0 and by_king.play("AC").scores[1] > 0
    yield f"Here the total is {deal.view(0).total}"
    yield f"The ace makes {limit}"
    yield f"The queen makes {figure(by_queen.view(0).total)}"
    yield f"leaves the total at {by_king.view(0).total}"

    size, fit = len(game.pack), len(nb.fitting(game.pack, 11.5))
    miss, fit_11 = size - fit, len(nb.fitting(game.pack, 11))

    def stuck(drawn, cards=game.pack):
        return odds.count(cards, drawn, lambda card: not game.refusal(card, 11.5))[0]

    yield f"each of the {size} cards"
    yield f"{fit_11}/{size}, which is {percent(fit_11 / size)}"
    yield f"{fit}/{size}, or {percent(fit / size)}"
    yield f"a {percent(fit / size)} chance to fit"
    yield f"is {hand} × {fit}/{size}"
    yield from (f"{words} {hand * fit / size:.0%}" for words in ("comes to", "as that"))
    yield f"one of the {miss} that do not fit"
    yield f"| 1 | {size} | {miss} | {percent(stuck(1))} |"
    yield f"| 2 | {size} × {size - 1} | {miss} × {miss - 1} | {percent(stuck(2))} |"
    above, below = (f"{n} × {n - 1} × {n - 2}" for n in (miss, size))
    yield f"{above} divided by {below} is {percent(stuck(3))}"
    assert nb.exact == stuck(hand)
    yield from (f"{words} {percent(nb.exact)}" for words in ("probability", "not", "often than"))
    yield f"It takes {next(n for n in range(size) if stuck(n) < 0.1)} cards"
    yield f"creeps up, to {percent(stuck(hand, pack(52, packs=2)))}"

    assert not nb.fitting(nb.shown("one-hand"), 11.5)
    shares = [hits / n for hits, n in nb.students]
    few, many = mean(nb.few), mean(nb.many)
    yield f"{len(shares)} students"
    yield f"tell you {min(shares):.0%}, and another {max(shares):.0%}"
    yield f"you get {percent(many.value)}"
    assert all(found.low < nb.exact < found.high for found in (few, many))
    yield f"{many.n // few.n} times as many deals"
    yield f"about {round((few.high - few.low) / (many.high - many.low), -1):.0f} times narrower"
    yield f"play {nb.moves.deal.max() + 1:,} deals"
    yield f"about {1 - nb.turns.played.mean():.0%} of the turns"
