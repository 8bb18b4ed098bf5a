from dataclasses import replace
from itertools import permutations

import numpy as np

from cardgames import Card, bots, odds, read_cards, simulate
from cardgames.analysis.written import percent
from cardgames.classroom import exercise
from cardgames.games.shedding.rules import MOST_RENEWALS

GIVEN = ["about 40 minutes", "longest of 5,000 deals", "Cards in hand down to 1"]


def claims(nb):
    game = nb.game
    yield f"the pack has {len(game.pack)} cards"
    yield f"with {game.hand_size} cards you can"
    costs = map(game.penalty, read_cards("AS 10S 8S 7S 6S KS QS JS 9S"))
    yield f"| Costs | {' | '.join(map(str, costs))} |"
    king = game.effect(Card("KS")).draws
    yield from (f"draws {king} cards", f"| {king} cards | six |")
    bonus = game.bonus(Card("QS"), 0)
    assert game.bonus(Card("QS"), 1) == 0
    yield f"total is 0 and your last card is a queen, you score {bonus}"
    yield "only on a total of 0"
    yield f"drops to {replace(game, reset_at_limit=True).carried(np.array(game.target))}"
    yield f"renewed {MOST_RENEWALS} times"
    yield from puzzles(nb)
    yield from worked_deal(nb)
    yield from charts(nb)
    assert exercise("write-fits").check(lambda card, top: not game.refusal(card, top, None))


def goes_out(deal, order):
    """Whether seat 0 can play the cards in that order, without losing the turn."""
    for card in order:
        if deal.turn != 0 or deal.why_not(card):
            return False
        deal = deal.play(card)
    return deal.winners == (0,)


def puzzles(nb):
    assert set(nb.shown("match").deal.legal_moves) == {"JH", "9C"}

    draw = nb.shown("draw").deal
    yield f"you were {draw.hand_sizes[0]} cards from winning"
    assert draw.after("draw draw draw draw JH").hand_sizes[0] == 5
    once = nb.shown("draw-one").deal
    assert (once.hands, once.play("draw").turn) == (draw.hands, 1)

    # Whatever the bots choose, clubs are still on top when the turn comes back.
    named = nb.shown("queen").deal.play("QD>C")
    for reply in named.legal_moves:
        for second in named.play(reply).legal_moves:
            back = named.after([reply, second])
            assert (back.turn, set(back.legal_moves)) == (0, {"10C", "JC"})

    attack = nb.shown("attack").deal
    assert attack.after("10S JS").winners == (1,)
    after = {move: attack.play(move) for move in ("AS", "7S", "KS")}
    yield f"{len(after)} cards attack"
    assert [(deal.turn, deal.hand_sizes[1]) for deal in after.values()] == [(2, 1), (2, 2), (1, 5)]

    chain = nb.shown("chain").deal
    yield f"all {chain.hand_sizes[0]} cards before"
    orders = [order for order in permutations(chain.hands[0]) if goes_out(chain, order)]
    assert ("6H", "8H", "8C", "6C", "JC") in orders
    assert {order[-1] for order in orders} == {"JC"}

    for last, winners in (("8H", (0,)), ("6H", ())):
        assert nb.game.position(last, table="9H", seed=1).play(last).winners == winners

    out = nb.shown("go-out").deal
    yield f"only {out.game.players} players here"
    yield f"with a score of {out.after('AH QS').scores[0]}"


def worked_deal(nb):
    deal = nb.deal
    for seat in (0, 1):
        hand = deal.hands[seat]
        costs = " + ".join(str(nb.game.penalty(card)) for card in hand)
        yield f"| Seat {seat} | {hand!r} | {costs} = {deal.scores[seat]} |"
    yield f"| Seat 2 | nothing | {deal.scores[2]} |"
    yield f"took {len(deal.history)} moves"
    assert [turn.seat for turn in deal.history].count(1) == 1
    skips = [step.history[-1].move for step in deal.steps if "Seat 1 misses" in step.commentary[-1]]
    yield f"which {len(skips)} cards are to blame"
    yield "Seat 0's {!r} and {!r}".format(*skips)
    assert "QC" in nb.shown("real-game").deal.hands[0]


def charts(nb):
    game, moves = nb.game, nb.results.moves
    yield f"within {np.median(moves):.0f} moves, but the longest took {moves.max()}"

    def answer(top, named=None):
        rest = [card for card in game.pack if card != top]
        return odds.count(rest, 1, lambda card: not game.refusal(card, Card(top), named))[1]

    yield f"fits only {percent(answer('9H'), 0)} of the time"
    assert answer("QH", "S") < min(answer(card) for card in game.pack if card.rank != "Q")

    def length(**rules):
        return simulate(replace(game, **rules), bots.careful, 1000, seed=1).moves.mean()

    usual = length()
    small = [{"seven_draws": 2}, {"king_draws": 6}, {"king_skips": True}, {"cover_eight": True}]
    assert all(abs(length(**rules) / usual - 1) < 0.1 for rules in small)
    assert length(draw="one") < length(six="any") < 0.8 * usual
