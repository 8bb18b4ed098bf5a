from itertools import pairwise

from cardgames import bots, read_cards, simulate
from cardgames.classroom import exercise

GIVEN = ["about 30 minutes", "5,000 deals each", "Cards played up from 1", "start at 100 deals"]


def claims(nb):
    game = nb.game
    first, second, *_, last = game.obstacles
    yield f"a track from 0 to {game.finish}"
    yield f"the pack has {len(game.pack)} cards"
    ace, jack, (up, down), king = map(game.value, read_cards("AS JS QS KS"))
    yield f"| Adds | {ace} | {jack} | {up:+} or {down}: you choose | {king} |"
    yield f"a queen counting {up:+}"
    yield f"stand at {', '.join(map(str, game.obstacles[:-1]))} and {last}"
    yield f"finish on exactly {game.finish}"
    yield f"make exactly {game.finish} and you win the deal and gain {game.points(119, 120)} points"
    yield f"you lose {-game.points(119, 121)}"
    yield from (f"first player with {game.target} points", f"only need {game.target} to win")
    yield f"{nb.for_four.players} players this time"
    yield f"between {first} and {second}"
    yield f"the {len(game.obstacles) - 1} obstacles from {second} on"
    yield from puzzles(nb)
    yield from worked_deal(nb)
    yield from charts(nb)

    jumps = exercise("write-jumps")
    assert jumps.check(lambda before, after: len(game.jumped(before, after)))


def scored(deal):
    return {move: deal.play(move).scores[deal.turn] for move in deal.legal_moves}


def puzzles(nb):
    add, land, jump, back, finish = (
        nb.shown(cell).deal for cell in ("add", "land", "jump", "back", "finish")
    )
    for deal in (add, land, jump, back, finish):
        yield f"the total is {deal.view(0).total}"
    yield f"backwards, to {add.play('QD-3').view(0).total}"
    assert scored(land)["7H"] == 1
    assert {move for move, points in scored(jump).items() if points != -1} == {"QD-3"}
    yield f"as {nb.game.amount('QD-3')}. That takes the total back to {total(jump, 'QD-3')}"
    assert scored(back) == {"9S": -1, "10H": -1, "QC+3": 0, "QC-3": 1}
    (both,) = {nb.game.jumped(58, total(back, card))[0] for card in ("9S", "10H")}
    yield f"both jump {both}"

    assert finish.play("9H").winners == (0,)
    assert [card.rank for card in sorted(finish.hands[1], key=nb.game.value)] == ["7", "8", "10"]
    assert max(scored(finish.play("KD")).values()) < 0
    assert finish.after("AC 8S").winners == (1,)
    yield from (f"the K♦ makes {total(finish, 'KD')}", f"it makes {total(finish, 'AC')}")


def total(deal, move):
    return deal.play(move).view(0).total


def worked_deal(nb):
    deal, game = nb.deal, nb.game
    start = deal.steps[0]
    yield f"with {game.players} players, {len(start.table)} cards are left over"
    yield "the {!r} and the {!r}".format(*start.table)
    yield f"starts at {start.view(0).total}"
    yield f"there are {deal.scores[0]} points to find"
    steps = [(a.turn, a.view(0).total, b.view(0).total) for a, b in pairwise(deal.steps)]
    for seat, score in enumerate(deal.scores):
        own = [(before, after) for turn, before, after in steps if turn == seat]
        landed = ", ".join(str(after) for _, after in own if after in game.obstacles) or "none"
        jumped = ", ".join(str(place) for step in own for place in game.jumped(*step)) or "none"
        finish = f"{game.points(*own[-1]):+}" if seat in deal.winners else ""
        yield f"| Seat {seat} | {landed} | {jumped} | {finish} | {score} |"


def charts(nb):
    careless, greedy = (scores.mean() for scores in nb.both.values())
    yield f"about {greedy - careless:.1f} points a deal"

    def jumps(bot):
        moves = simulate(nb.for_four, bot, 1000, seed=1).trace()
        sides = {o: (moves.before - o) * (moves.total - o) for o in nb.game.obstacles}
        return {obstacle: (side < 0).sum() for obstacle, side in sides.items()}

    careful, random = jumps(bots.careful), jumps(bots.random)
    yield f"it is {max(careful, key=careful.get)}"
    assert max(random.values()) < 1.1 * min(random.values())

    seats = nb.shown("seats")
    assert "no advantage" in seats.chart.note
    seats.controls["deals"].value = 5000
    assert "misses zero" in seats.chart.note
