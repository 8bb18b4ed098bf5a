from itertools import pairwise

from cardgames import Card, odds
from cardgames.analysis.written import figure

GIVEN = [
    "about 30 minutes",
    "play 5,000",
    "Total up from 8",
    "below 10%",
    "once, ten times, a thousand times",
    "Hands at 10",
    "the same at 1,000",
]


def claims(nb):
    game = nb.game
    ace, jack, queen, king = (Card(rank + "S") for rank in "AJQK")
    adds = [figure(game.value(card)) for card in (ace, jack, queen, king)]
    yield "| Adds | {} | its number | {} | {} | {} |".format(*adds)
    (picture,) = {game.penalty(card) for card in (jack, queen, king)}
    yield f"| Costs | {game.penalty(ace)} | its number | {picture} |"
    yield f"everyone gets {game.hand_size} cards"
    yield f"there are {game.players} players now"
    yield f"deal between {game.players} players"
    yield f"someone has {game.target} points or more"
    limit = nb.deal.scene.focus.limit
    for words in ("never go above", "the total at", "makes", "make exactly", "having to make"):
        yield f"{words} {limit}"
    yield from puzzles(nb)
    yield from worked_deal(nb)
    yield from explorers(nb)


def total(deal):
    return figure(deal.view(0).total)


def puzzles(nb):
    add = nb.shown("add").deal
    yield f"the total is {total(add)}. One of your cards"
    assert [move for move in add.legal_moves if total(add.play(move)) == "11½"] == ["JD"]

    limit = nb.shown("limit").deal
    yield f"the total is {total(limit)}. Click the two dimmed cards"
    assert len(set(limit.hands[0]) - set(limit.legal_moves)) == 2
    assert [move for move in limit.legal_moves if total(limit.play(move)) == total(limit)] == ["KS"]

    trick = nb.shown("trick").deal
    taken = trick.play("3D")
    costs = " + ".join(str(nb.game.penalty(Card(card))) for card in (*trick.table, "3D"))
    yield f"costs you {costs} = {taken.scores[0]}"
    yield f"you start the next one from {total(taken)}"
    yield f"the 2♠ makes {total(trick.play('2S'))}"
    assert taken.turn == 0
    assert trick.play("2S").legal_moves == ("AH",)
    assert trick.after("2S AH").scores[1] > 0

    draw = nb.shown("draw").deal
    yield f"the total is {total(draw)}, where only a king or a queen fits"
    assert draw.legal_moves == ("draw",)
    assert "KD" in draw.play("draw").hands[0]
    assert draw.play("draw").legal_moves == ("QD",)
    yield f"a trick of {draw.after('draw QD').scores[1]} points"

    stuck = nb.shown("all-stuck").deal
    yield f"and the total is {total(stuck)}. Play your queen"
    yield f"whoever makes {total(stuck.play('QH'))}"
    end = stuck.after("QH draw draw draw take")
    assert all(len(step.legal_moves) == 1 for step in end.steps[:-1])
    assert [score > 0 for score in end.scores] == [False, True, False]

    for first, second in (("2C", "3H"), ("3H", "2C")):
        last_round = nb.shown("last-round").deal.after([first, "2S"])
        assert last_round.play("pass").scores == (0, 0)
        assert last_round.play(second).scores[0] > 0


def worked_deal(nb):
    deal = nb.deal
    for seat, lines in enumerate(deal.scoring):
        for line in lines:
            costs = " + ".join(str(nb.game.penalty(card)) for card in line.cards)
            yield f"| {line.cards!r} | Seat {seat} | {costs} = {line.points} |"
    yield f"| {deal.table!r} | nobody |"
    yield f"Seat 0 takes {len(deal.scoring[0])} tricks"
    yield f"came last, with {max(deal.scores)} points"
    assert (deal.scores[0], deal.hand_sizes[0], deal.winners) == (max(deal.scores), 0, (2,))
    for before, after in pairwise(deal.steps):
        if after.scores[0] > before.scores[0]:
            assert {move.card.rank for move in before.legal_moves} == {"A"}


def explorers(nb):
    def stuck(total, hand=7):
        return odds.count(nb.game.pack, hand, lambda card: not nb.game.refusal(card, total))[0]

    steps = pairwise(halves / 2 for halves in range(16, 24))
    low, high = max(steps, key=lambda step: stuck(step[1]) - stuck(step[0]))
    yield f"the step from {figure(low)} to {figure(high)}"
    yield f"you need {next(hand for hand in range(1, 21) if stuck(high, hand) < 0.1)} cards"
