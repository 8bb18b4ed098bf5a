from dataclasses import replace

from cardgames import Card, odds, read_cards
from cardgames.analysis.written import figure

GIVEN = [
    "about 25 minutes",
    "two ways",
    "pay more than 100",
    "the bot above 100",
    "worth at least 40 points",
    "adding two jokers",
    "play 5,000 deals",
    "go to 8 jokers",
]


def claims(nb):
    game = nb.game
    cards = read_cards("AS JS QS KS JK")
    adds = (figure(game.value(card)) for card in cards[:-1])
    yield "| Adds | {} | its number | {} | {} | {} |".format(*adds)
    yield "| Costs | {} | its number | {} | {} | {} | {} |".format(*map(game.penalty, cards))
    yield f"a joker costs {game.penalty(cards[-1])}"
    (made,) = {figure(game.total_after(cards[-1], total)) for total in (0, 2, 11.5)}
    for words in ("makes the total", "it becomes", "kept the total at", "stuck at"):
        yield f"{words} {made}"
    limit = nb.deal.scene.focus.limit
    yield from (f"not go above {limit}", f"makes exactly {limit}")
    yield f"{game.players} players, {game.jokers} jokers"
    yield f"keep {game.target} as the target"
    yield from puzzles(nb)
    yield from worked_deal(nb)

    assert "JK" in nb.shown("real-game").deal.hands[0]
    plain, jokers, trumps = (scores.mean() for scores in nb.scores.values())
    assert plain < jokers < trumps
    assert 0.2 < trumps / plain - 1 < 0.3

    def stuck(jokers):
        pack = replace(game, jokers=jokers).pack
        return odds.count(pack, 7, lambda card: not game.refusal(card, 11.5))[0]

    yield f"it takes {next(n for n in range(9) if stuck(n) < stuck(0) / 2)} jokers"


def puzzles(nb):
    joker = nb.shown("joker").deal
    yield f"the total is just {joker.view(0).total}"
    assert joker.play("JK").legal_moves == ("QS",)
    assert joker.after("JK QS").scores[1] > 0

    backfire = nb.shown("backfire").deal.after("JK KS QD")
    assert all(len(step.legal_moves) == 1 for step in backfire.steps[1:-1])
    costs = " + ".join(str(nb.game.penalty(card)) for card in read_cards("2C JK KS QD"))
    yield f"you paid {costs} = {backfire.scores[0]}"

    first = nb.shown("first").deal
    assert (first.view(0).named, set(first.legal_moves)) == ("H", {"3C", "3H"})
    seven = 2 * nb.game.penalty(Card("7H"))
    yield f"the 7♥ costs {seven}"
    yield f"you pay {seven} + 2 + 3 = {first.play('3C').scores[0]}"
    yield f"makes it {first.play('3H').scores[0]}"

    last = nb.shown("last").deal.after("KS AD 5S")
    assert all(len(step.legal_moves) == 1 for step in last.steps[:-2])
    paid = {move: last.play(move).scores[1] for move in last.legal_moves}
    yield f"{last.play('4C').scoring[1][0].cards!r}, which is {last.scores[1]} without trumps"
    assert paid["4C"] == last.scores[1]
    yield f"the K♠ is doubled: {paid['pass']}"
    yield f"picture cards: {paid['4H']}"

    naming = nb.shown("name").deal.play("JK")
    yield f"that same trick, {naming.play('>H').scoring[1][0].cards!r}"
    assert [move for move in naming.legal_moves if naming.play(move).scores[1] > 100] == [">H"]


def worked_deal(nb):
    deal = nb.deal
    yield f"the last card was the {deal.table[-1]!r}, so hearts"
    for seat, lines in enumerate(deal.scoring):
        tricks = [line for line in lines if line.label.rule == "E10"]
        cards = " and ".join(repr(trick.cards) for trick in tricks)
        plain, score = sum(trick.points for trick in tricks), deal.scores[seat]
        yield f"| Seat {seat} | {cards} | {plain} | {score - plain} | {score} |"

    def with_spades(lines):
        cards = [card for line in lines if line.label.rule == "E10" for card in line.cards]
        return sum(nb.game.penalty(card) * (1 + (card.suit == "S")) for card in cards)

    spades = [with_spades(lines) for lines in deal.scoring]
    yield f"it would have paid {spades[0]}, and come last"
    assert spades[0] == max(spades)
