"""Looking ahead from deals whose cards are all known or sampled: play-outs, and a full search."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgames.analysis.estimate import Floats
from cardgames.engine import Batch, Bools, Game, Ints, ScoreSheets, ViewBatch, bits, rng
from cardgames.engine.tactics import Heuristic

MOST_POSITIONS = 300_000  # in the search of one ending
_STYLES = 4000  # the stream of a sampled deal's key that chooses how strangers play

KnownSeats = Mapping[int, Heuristic]


def sign(game: Game[Any]) -> int:
    """1 if a high score is good in this game, or else -1."""
    return 1 if game.highest_wins else -1


def leads(game: Game[Any], scores: NDArray[Any], seat: Ints | int) -> Floats:
    """By how many points `seat` does better than the mean of the others, in each row."""
    own = scores[np.arange(len(scores)), seat]
    return np.asarray(sign(game) * (own - (scores.sum(axis=1) - own) / (game.players - 1)))


def style_chances(source: ViewBatch, view: int) -> Floats:
    """`[seat, style]`: how likely each of the `stranger_styles` is, given the seat's moves so far.

    This is naive Bayes: each move counts by how often a style makes it in that situation.
    """
    game = source.game
    logs = np.zeros((game.players, len(game.tactics.stranger_styles)))
    logs[:, 0] = np.log(2)  # before any move, the first style is twice as likely as each other
    if moves := source.snapshot.evidence(source.row_list[view]):
        seen = [(move.seat, move.situation, move.played.bit_length()) for move in moves]
        seat, situation, card = np.array(seen).T
        np.add.at(logs, seat, _habits(game)[situation, card])
    odds = np.exp(logs - logs.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@lru_cache(maxsize=16)
def _habits(game: Game[Any]) -> Floats:
    """`[situation, card, style]`: the log of the chance of playing a card, from 2,000 deals."""
    tactics, styles = game.tactics, len(game.tactics.stranger_styles)
    card = np.array([bit.bit_length() for bit in game.numbering.own_bit.tolist()])
    counts = np.zeros((len(tactics.situations), bits.WIDTH + 1, styles))
    batch = ScoreSheets(game, 0, np.arange(2000, dtype=np.intp), by_lot=False).next_deals()
    seated = (_lots(batch) * styles).astype(np.intp)
    while len(batch) and batch.moves_made < 60:
        style = seated[batch.ids, batch.state.turn]
        move = _chosen(batch, tactics.stranger_styles, style)
        np.add.at(counts, (tactics.situation(batch.state, 0 * batch.bot_key), card[move], style), 1)
        batch.play(move)
        batch = batch.take((~batch.state.over).nonzero()[0])
    counts += 0.1 * counts.mean(axis=2, keepdims=True) + 0.1  # so that no move rules a style out
    return np.asarray(np.log(counts / counts.sum(axis=1, keepdims=True)))


def _lots(deals: Batch) -> Floats:
    """`[deal, seat]`: a random number from 0 to 1, which chooses the seat's style."""
    return rng.fractions(rng.mix(deals.cards.key[:, None], _STYLES + np.arange(deals.game.players)))


def _chosen(batch: Batch, styles: tuple[Heuristic, ...], style: Ints) -> Ints:
    """The move in each deal, if the player on turn has the `style` with that index."""
    tactics, hand = batch.game.tactics, batch.cards.hand(batch.state.turn)
    row = style * len(tactics.situations) + tactics.situation(batch.state, hand)
    return batch.pick(tactics.ranking(*styles).best(batch.legal(), row))


def play_out(
    deals: Batch,
    move: Ints,
    known: KnownSeats,
    chances: Floats,
    until: Callable[[Batch], Any] | None = None,
) -> Batch:
    """The `deals` after each has had its `move`, and has been played on to its end or `until`.

    The `known` seats go on by their own heuristics. In each deal, every stranger draws a style by
    the `chances` of `style_chances`. The mover uses the best style against the next player's.
    """
    tactics, players = deals.game.tactics, deals.game.players
    others = (*tactics.stranger_styles, *known.values())
    styles, mover = (*others, *map(tactics.style_against, others)), deals.state.turn
    style = (chances.cumsum(axis=-1)[..., :-1] < _lots(deals)[..., None]).sum(axis=-1)
    style[:, list(known)] = np.arange(len(known)) + len(tactics.stranger_styles)
    style[deals.ids, mover] = len(others) + style[deals.ids, deals.game.left_of(mover)]

    def make(batch: Batch, move: Ints | None = None) -> None:
        if move is None:
            move = _chosen(batch, styles, style.ravel()[batch.ids * players + batch.state.turn])
        batch.play(move)
        if until:
            batch.state.over |= until(batch)

    make(deals, move)
    done, _ = deals.play_out(make)
    return done.take(done.ids.argsort())


class Endings(NamedTuple):
    """For each move: every seat's `scores` with best play, and the next player's `reply`, or -1.

    The scores are expected values unless they are `certain`, since equal moves are chosen by lot.
    """

    scores: Floats
    certain: Bools
    reply: Ints

    def order(self, game: Game[Any], seat: Ints | int) -> Ints:
        """The moves' indices, the best for `seat` first."""
        return np.argsort(-_rating(game, self.scores, seat), kind="stable")


def search(batch: Batch, move: Ints, known: KnownSeats) -> Endings | None:
    """How each deal ends after its `move`, found by trying every line of play.

    The `known` seats follow their heuristics, and the others seek the best lead. The answer is None
    if a line draws a card, or if the lines are too many.
    """
    game, tactics, batch = batch.game, batch.game.tactics, batch.copy()
    levels, positions = [], len(move)
    while len(move):
        held = batch.cards.hands.sizes().sum(axis=1) - game.numbering.plays_card[move]
        batch.play(move)
        if (batch.cards.hands.sizes().sum(axis=1) != held).any():
            return None
        scores, state = batch.scores(), batch.state
        options = np.where(state.over, bits.NO_CARDS, batch.legal())
        for seat, heuristic in known.items():
            rows = ((state.turn == seat) & ~state.over).nonzero()[0]
            hand, legal = batch.cards.hand(state.turn)[rows], options[:, rows]
            options[:, rows] = tactics.favourites(heuristic, state.take(rows), hand, legal)
        counts = bits.count(options).astype(np.intp)
        if (positions := positions + int(counts.sum())) > MOST_POSITIONS:
            return None
        move = bits.listed(options)
        levels.append((scores, state.turn, counts, move))
        batch = batch.take(np.arange(len(counts), dtype=np.intp).repeat(counts))

    # From the last moves back to the first. The mean square shows whether a score is certain.
    values = np.zeros((0, 2, game.players))
    for scores, turn, counts, move in reversed(levels):
        below, values = values, np.stack([scores, np.square(scores, dtype=np.float64)], axis=1)
        replies = np.full(len(counts), -1)
        if len(move):
            starts = (counts.cumsum() - counts)[counts > 0]
            mover = turn.repeat(counts)
            rating = _rating(game, below[:, 0], mover) * ~np.isin(mover, list(known))
            is_best = rating == np.maximum.reduceat(rating, starts).repeat(counts[counts > 0])
            sums = np.add.reduceat(below * is_best[:, None, None], starts)
            values[counts > 0] = sums / np.add.reduceat(is_best, starts)[:, None, None]
            replies[counts > 0] = move[is_best][(is_best.cumsum() - is_best)[starts]]
    mean, square = values[:, 0], values[:, 1]
    return Endings(mean, (square - mean**2).sum(axis=1) < 1e-6, replies)


def _rating(game: Game[Any], scores: Floats, seat: Ints | int) -> Floats:
    """What a player seeks in an ending: the best lead, and among equal leads the best score."""
    own = sign(game) * scores[np.arange(len(scores)), seat]
    return np.asarray(leads(game, scores, seat) + 1e-6 * own).round(9)
