"""How well and how quickly the coach plays: python benchmarks/coach.py [PART ...]

The parts are hints, reviews, odds, endings, reasons, greedy, strangers and lesson.
"""

import sys
from random import Random
from statistics import median
from time import process_time
from unittest.mock import patch

from sizes import sized, some
from thumb import RULES_OF_THUMB

from cardgames import GAMES, ElevenAndAHalf, HundredAndOne, advise, bots, outlook, review, simulate
from cardgames.analysis import estimate, playouts
from cardgames.analysis.formatting import aligned

SEED = 2027  # the bots were tuned on seeds below 10
EVERY_GAME = some(kind() for kind in GAMES)
MAIN_GAMES = some(RULES_OF_THUMB)


def scores(game, bot, others, deals):
    """The scores of deals with `bot` in seat 0."""
    return simulate(game, [bot, *[others] * (game.players - 1)], sized(deals, 4), SEED).scores


def gain_in_lead(game, bot, baseline, others, deals):
    """How much more of a lead `bot` has than `baseline`, in seat 0 of the same deals."""
    more = scores(game, bot, others, deals) - scores(game, baseline, others, deals)
    return estimate.mean(playouts.leads(game, more, 0))


def turns(game, bot, deals, count):
    """About `count` turns with a choice, spread evenly over some deals."""
    results = simulate(game, bot, deals := sized(deals, 1), SEED)
    found = [p for k in range(deals) for p in results.deal(k).steps if p.legal_moves[1:]]
    return found[:: max(len(found) // sized(count, 2), 1)]


def seconds_for(work, point, **options):
    start = process_time()
    work(point.view(point.turn), **options)
    return process_time() - start


def hint_times(game):
    return [seconds_for(advise, point) for point in turns(game, bots.careful, 5, 25)]


def hints():
    """The time of a hint."""
    for game in some([*EVERY_GAME, ElevenAndAHalf(players=10, jokers=4), GAMES[3](6)]):
        seconds = hint_times(game)
        print(f"{median(seconds):.2f} s median, {max(seconds):.2f} s at worst  {game!r}")


def reviews():
    """The time of one seat's review of a whole deal."""
    for game in MAIN_GAMES:
        results, seconds = simulate(game, bots.careful, sized(9, 1), SEED), []
        for number in range(len(results)):
            deal, start = results.deal(number), process_time()
            review(deal, 0)
            seconds.append(process_time() - start)
        print(f"{median(seconds):.2f} s median, {max(seconds):.2f} s at worst  {game!r}")


def odds():
    """The time of the odds panel: usually, and at worst in the three longest of 300 deals."""
    hint = median(hint_times(HundredAndOne()))
    rows = [["Game", "Opponents", "Median, ms", "Worst, ms", "Worst, in hints of 101"]]
    for game in EVERY_GAME:
        for bot in (bots.random, bots.careful):
            usual = [seconds_for(outlook, p, opponents=bot) for p in turns(game, bot, 5, 15)]
            results = simulate(game, bot, sized(300, 1), SEED)
            late = [
                seconds_for(outlook, point, opponents=bot)
                for number in results.moves.argsort()[-3:].tolist()
                for point in results.deal(number).steps[-2 :: -sized(7, 40)]
            ]
            worst = max(usual + late)
            times = f"{1000 * median(usual):.0f}", f"{1000 * worst:.0f}", f"{worst / hint:.1f}"
            rows.append([repr(game), bot.__name__, *times])
    print(aligned(rows))


def endings():
    """Known endings of Eleven and a Half for two, against a search with a far wider limit."""
    game, lots = ElevenAndAHalf(2), Random(SEED)
    rows = [["Cards each", "Exact", "Best move", "Lead lost", "Exact hint: median, worst ms"]]
    for size in some((3, 5, 6, 7)):
        lost, seconds = [], []
        while len(lost) < sized(60, 2):
            table, *cards = lots.sample(list(game.pack), 1 + 2 * size)
            gone = [card for card in game.pack if card not in (table, *cards)]
            deal = game.position(cards[:size], [table], 1, others=[cards[size:]], gone=gone)
            if not deal.legal_moves[1:]:
                continue
            start = process_time()
            perfect = advice = advise(deal.view(0))
            if advice.is_exact:
                seconds.append(1000 * (process_time() - start))
            else:
                with patch.object(playouts, "MOST_POSITIONS", 5_000_000):
                    perfect = advise(deal.view(0))
            if perfect.is_exact:
                lost.append(perfect.behind[advice.best].value)
        shares = (f"{count / len(lost):.0%}" for count in (len(seconds), lost.count(0)))
        times = f"{median(seconds):.0f}, {max(seconds):.0f}"
        rows.append([str(size), *shares, estimate.mean(lost).brief, times])
    print(aligned(rows))


def reasons():
    """How often a clear verdict has no simple reason."""
    for game in MAIN_GAMES:
        found = [advise(point.view(point.turn)) for point in turns(game, bots.careful, 40, 300)]
        bare = ["no simple reason" in str(advice.reason) for advice in found if not advice.tied]
        print(f"{game!r}: {sum(bare)} of {len(bare)} clear verdicts, in {len(found)} hints")


def saved(game, own, baseline):
    """Points a deal gained on the same deals, or for penalties the share of them saved."""
    if game.highest_wins:
        return estimate.mean(own - baseline).brief
    share = 1 - own.mean() / baseline.mean()
    # The delta method: this has the mean `share`, and the spread of the ratio.
    found = estimate.mean(share + ((1 - share) * baseline - own) / baseline.mean())
    return f"{found.value:.1%} ({found.low:.1%} to {found.high:.1%})"


def greedy(games=EVERY_GAME, deals=2000):
    """The coach's own score against greedy opponents, beside greedy's and careful's."""
    for game in games:
        coach, greedy, careful = (
            scores(game, bot, bots.greedy, deals)[:, 0]
            for bot in (bots.coach, bots.greedy, bots.careful)
        )
        print(
            f"{game!r}: coach over greedy {saved(game, coach, greedy)}, over careful "
            f"{saved(game, coach, careful)}; careful over greedy {saved(game, careful, greedy)}"
        )


def strangers(games=MAIN_GAMES):
    """The coach's lead over players with a rule of thumb, less that of one more such player."""
    for game in games:
        for bot in some(RULES_OF_THUMB[game]):
            deals = 4000 if bot.__name__ == "small_first" else 600
            print(f"{game!r}, {bot.__name__}: {gain_in_lead(game, bots.coach, bot, bot, deals)}")


def lesson(games=MAIN_GAMES):
    """The coach's figures that the lesson "Play well" stores."""
    for game in games:
        found = gain_in_lead(game, bots.coach, bots.with_maxims(), bots.careful, 2000)
        print(
            f"{game!r}: Estimate({found.value:.2f}, {found.low:.2f}, {found.high:.2f}, {found.n})"
        )


PARTS = {p.__name__: p for p in (hints, reviews, odds, endings, reasons, greedy, strangers, lesson)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        print(f"\n{PARTS[name].__doc__}", flush=True)
        PARTS[name]()
