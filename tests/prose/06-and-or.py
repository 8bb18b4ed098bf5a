"""The numbers in "And", "or" and independence."""

from fractions import Fraction

from cardgames import Card, odds
from cardgames.analysis.written import percent

GIVEN = ["45 minutes", "two cards", "75%"]


def claims(nb):
    game, race, top = nb.game, nb.race, Card("9H")
    size, hearts, nines = len(game.pack), len(nb.hearts), len(nb.nines)
    queens = sum(map(game.is_wild, game.pack))
    rest = [card for card in game.pack if card != top]
    left, matching = len(rest), sum(nb.match(top, card) for card in rest)
    fitting = [card for card in rest if not game.refusal(card, top, None)]
    fit, miss = len(fitting), left - len(fitting)
    yield from (f"{size} cards", f"{game.hand_size} cards", f"the {left} cards")
    yield f"{hearts} hearts, {nines} nines and {queens} queens"
    deal = nb.shown("hand-table").deal
    assert set(deal.hands[0]) - {move.card for move in deal.legal_moves} == {"10S"}
    yield f"{hearts} hearts and {nines} nines make only {len(nb.hearts | nb.nines)} cards"
    yield f"leaves {matching} cards that match, out of the {left} others"
    yield f"a chance of {matching}/{left}, or {percent(matching / left)}"
    assert f"exact chance is {percent(matching / left)}" in nb.shown("match-trials").note
    yield f"{matching} + {queens} − 1 = {fit} cards"
    yield f"We do it {len(nb.matches):,} times"

    yield f"{Fraction(hearts, size)} of the cards are hearts, and {Fraction(1, hearts)} of those"
    yield f"a quarter is {Fraction(hearts * nines, size**2)}"
    product = percent((hearts - 1) * (nines - 1) / left**2)
    yield f"{hearts - 1}/{left} × {nines - 1}/{left}, or {product}"

    def answers(drawn):
        return odds.count(rest, drawn, fitting.__contains__).at_least(1)

    chain = " × ".join(f"{miss - n}/{left - n}" for n in range(game.hand_size))
    yield f"{miss} miss. Once you hold one of them, {miss - 1} of the other {left - 1} miss"
    yield f"{chain} = {1 - answers(5)}"
    yield f"only {percent(1 - answers(5))}, so a fresh hand can answer {percent(answers(5))}"
    yield f"One card answers {percent(answers(1))}"
    yield f"it takes {next(n for n in range(left) if answers(n) > 0.75)} cards"
    on_queen = sum(not game.refusal(card, Card("QH"), "H") for card in game.pack if card != "QH")
    yield f"Only {on_queen} cards fit"

    ranks, cards, first = (
        ["A", "J", "Q", "K", "7", "8", "9", "10"],
        len(race.pack),
        race.obstacles[0],
    )
    yield f"has {cards} cards"
    yield from (f"{words} {first}" for words in ("obstacle is at", "land on", "that makes", "of"))
    yield f"| Card | {' | '.join(ranks)} |"
    yield f"| Adds | {' | '.join(str(nb.step(Card(f'{rank}S'))) for rank in ranks)} |"
    yield f"take {-min(race.value(Card('QS')))} away"
    yield f"from {min(nb.counted)} to {max(nb.counted)}"
    (partners,) = {sum(nb.step(a) + nb.step(b) == first for b in race.pack) for a in race.pack}
    yield f"{partners} of the other {cards - 1} cards"
    yield f"the chance is {nb.counted[first]}, or {percent(nb.counted[first])}"
    yield f"a total of {min(nb.counted)}"
    yield f"4/{cards} × 3/{cards - 1}, only {percent(nb.counted[2])}"
    yield f"dealt {len(nb.dealt):,} times"
    assert round(nb.counted.at_most(14) - nb.counted.at_most(8), 1) == Fraction(1, 2)
