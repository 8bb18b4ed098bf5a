"""The numbers in "Expected value and fairness"."""

import re
from collections import Counter
from math import comb

from cardgames import Card, ObstacleRace, bots, explore, odds, simulate
from cardgames.analysis.lineup import ask
from cardgames.analysis.written import percent

GIVEN = ["45 minutes", "two opponents", "95% sure"]


def claims(nb):
    race, finish, first = nb.race, nb.race.finish, nb.race.obstacles[0]
    ace, jack, king, (rise, fall) = (race.value(Card(f"{rank}S")) for rank in "AJKQ")
    *obstacles, last = race.obstacles
    yield f"An ace adds {ace}, a jack {jack} and a king {king}"
    yield f"A queen is {rise:+} or {fall:+}"
    yield f"obstacles at {', '.join(map(str, obstacles))} and {last}"
    yield f"earns {race.points(10, 11)} point, and jumping over one costs {-race.points(10, 12)}"
    win, bust = race.points(119, finish), -race.points(119, finish + 1)
    yield f"exactly {finish} earns {win} points, and going past it costs {bust}"

    start = nb.shown("hand-table").deal
    total, scores = start.view(0).total, []
    for deal in map(start.play, ("QH+3", "QH-3")):
        while not deal.is_over:
            deal = deal.play(ask(bots.greedy, deal))
        scores.append(deal.scores[0])
    yield from (f"the total is {total}", f"lands on {total + rise}", f"goes to {total + fall}")
    yield f"{start.hand_sizes[1]} cards each"
    yield f"Up scores {scores[0]} and down scores {scores[1]}"

    pairs = len(nb.pairs)
    (usual, often), (tens, seldom) = Counter(zip(nb.up, nb.down, strict=True)).most_common()
    assert seldom == comb(sum(card.rank == "10" for card in nb.hidden), 2)
    up, down = nb.expected.values()
    yield f"all {pairs} pairs"
    yield f"brings the total to {total + rise + 20}"
    yield f"brings the total to {total + fall + 20}, and your seven makes exactly {finish}"
    yield f"| two tens | {seldom}/{pairs} | {tens[0]} | {tens[1]} |"
    yield f"| anything else | {often}/{pairs} | {usual[0]} | {usual[1]} |"
    yield f"{seldom}/{pairs} × ({tens[0]}) + {often}/{pairs} × {usual[0]} = {up:g} points"
    yield f"worth {down:g} points. You will never score {down:g}"
    yield f"100 times, you would win about {100 * down:.0f} points"
    yield f"lose about {-100 * up:.0f} by going up"
    advice = nb.shown("advice")
    assert advice.best == "QH-3"
    assert abs(advice.moves["QH+3"].value - up) < 0.1 > abs(advice.moves["QH-3"].value - down)
    yield f"does worse {often / pairs:.0%} of the time"

    def ahead(tries):
        chance, gain, loss = seldom / pairs, max(nb.gains), min(nb.gains)
        wins = [k for k in range(tries + 1) if k * gain + (tries - k) * loss > 0]
        return sum(comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in wins)

    yield f"It takes about {next(tries for tries in nb.contests if ahead(tries) >= 0.95)}"

    means, four = nb.results.means, nb.results.game
    assert means[1].low > max(means[seat].high for seat in (0, 2, 3))
    assert round(2 * (means[1].value - means[0].value)) == 1
    rest = [card for card in four.pack if card != "7S"]
    partners = odds.count(rest, four.hand_size, lambda card: card.rank == "K")
    yield from (f"{words} {first}" for words in ("obstacle, at", "reaches", "lands on"))
    yield "the first two cards"
    yield f"{max(partners)} of the other {len(rest)} cards complete {first}"
    yield f"holds {four.hand_size} cards"
    yield f"one of those {percent(partners.at_least(1))}"
    assert max(nb.at_eleven, key=lambda seat: sum(nb.at_eleven[seat])) == "Seat 1"
    seats = explore.seats()
    fewest = seats.controls["deals"].options[0][1]
    seats.controls["deals"].value, seats.controls["bot"].value = fewest, bots.greedy
    assert re.search(r"\(−?0\.0\d to", dict(seats.chart.numbers)["1"])
    yield f"with {fewest} deals"
    at_random = simulate(ObstacleRace(), bots.random, deals=10_000, seed=1).scores.mean(axis=0)
    assert at_random.argmin() == 1
