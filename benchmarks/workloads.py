"""Ways to play many deals, each giving its moves a second. They run on the last release too."""

import random
from collections import deque
from time import process_time
from types import SimpleNamespace

from cardgames import simulate


def simulated(game, bot, deals, seed=None):
    start = process_time()
    return simulate(game, bot, deals=deals, seed=seed).moves.sum() / (process_time() - start)


def own_loop(game, deals):
    moves, start = 0, process_time()
    for _ in range(deals):
        deal = game.deal()
        while not deal.is_over:
            deal = deal.play(random.choice(deal.legal_moves))
            moves += 1
    return moves / (process_time() - start)


def any_move(view):
    return view.rng.choice(view.legal_moves)


def student(view):
    """Keeps its queens, and plays from its longest suit."""
    suits = [card.suit for card in view.hand]
    plain = [move for move in view.legal_moves if move.card and move.card.rank != "Q"]
    return max(plain, key=lambda move: suits.count(move.card.suit), default=view.legal_moves[0])


def our_share(game, bot, deals):
    """The rate without the bot's own Python, which is timed on plain copies of the same views."""
    copies = []

    def copying(view):
        copies.append(SimpleNamespace(hand=view.hand, legal_moves=view.legal_moves))
        return bot(view)

    start = process_time()
    moves = simulate(game, bot, deals=deals, seed=(seed := random.randrange(10**9))).moves.sum()
    whole = process_time() - start
    share = simulate(game, copying, deals=deals // 10, seed=seed).moves.sum() / moves
    start = process_time()
    deque(map(bot, copies), maxlen=0)
    return moves / (whole - (process_time() - start) / share)
