"""Hints and reviews: every legal move is tried on the same deals."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from cardgames import checks
from cardgames.analysis import estimate
from cardgames.analysis.bots import Opponents, Seating, on_turn, read_opponents
from cardgames.analysis.estimate import Estimate
from cardgames.analysis.formatting import aligned
from cardgames.analysis.playouts import leads, play_out, search, sign, style_chances
from cardgames.analysis.reasons import Reasons
from cardgames.analysis.sampling import Sample, hands_are_known, sample_deals
from cardgames.cards import Move
from cardgames.displayable import Displayable
from cardgames.engine import Deal, Game, Ints, Points, View
from cardgames.language import Text, joined
from cardgames.reading import Seed

CLEAR = Text("{move} is best.")
CANNOT_TELL = Text("{move} looks best, but these deals cannot tell it from: {others}.")
AS_GOOD = Text("{move} is best, and these are just as good: {others}.")
IS_EXACT = Text("This is exact: every hand is known, and every line of play was tried.")
BEST_PLAY = Text("Assumes that each player seeks the best lead over the others.")
BOTS_PLAY_ON = Text("Known bots play as they really do.")
YOU_PLAY_ON = Text("You are taken to play on by good rules of thumb.")
STRANGERS = Text("An unknown player is taken to use a rule of thumb that suits their moves so far.")

PLAY_OUTS = 16_000  # for one hint, shared among the moves
PLAY_OUTS_AT_ONCE = 60_000


@dataclass(frozen=True)
class Advice(Displayable):
    """The expected score of the deal after each legal move, the best first.

    `behind` is how much worse each move did than the best on the same deals. In an exact ending,
    moves are ranked and compared by the seat's lead over the mean of the other scores.
    """

    game: Game[Any]
    moves: dict[Move, Estimate]
    behind: dict[Move, Estimate]
    reason: Text
    assumption: Text

    @property
    def best(self) -> Move:
        """The move that did best."""
        return next(iter(self.moves))

    @property
    def tied(self) -> tuple[Move, ...]:
        """The other moves that cannot be told apart from the best."""
        return tuple(move for move in list(self.behind)[1:] if self.behind[move].low <= 0)

    @property
    def is_exact(self) -> bool:
        """Whether the figures come from searching an ending in which every hand is known."""
        return self.moves[self.best].is_exact

    @property
    def verdict(self) -> Text:
        """The best move, whether it is clear and whether it is exact, in words."""
        sentence = CLEAR if not self.tied else AS_GOOD if self.is_exact else CANNOT_TELL
        return joined(sentence(move=self.best, others=self.tied), *[IS_EXACT] * self.is_exact)

    def __repr__(self) -> str:
        better = "higher" if self.game.highest_wins else "lower"
        rows = [[repr(move), repr(score)] for move, score in self.moves.items()]
        table = aligned([["Move", f"Expected score ({better} is better)"], *rows])
        return f"{self.verdict} {self.reason}\n{table}\n{self.assumption}"


def advise(
    view: View, seed: Seed | None = None, *, deals: int | None = None, opponents: Seating = None
) -> Advice:
    """The expected score after every legal move, from 1,600 to 4,000 sampled deals or `deals`.

    An ending in which every hand is known is searched instead, and is exact. `opponents` is one bot
    or one for each seat. Heuristic bots, such as greedy, are taken to play as they really do.
    """
    advice, reasons = _judged(view, seed, deals, read_opponents(opponents, on_turn(view)))
    return replace(advice, reason=reasons.for_hint(list(advice.moves)[1:]))


def _judged(
    view: View, seed: Seed | None, deals: int | None, known: Opponents
) -> tuple[Advice, Reasons]:
    """Advice that has no reason yet, and what can give one."""
    game, legal, (source, index) = view.game, view.legal_moves, view.source
    deals = min(max(PLAY_OUTS // len(legal), 1600), 4000) if deals is None else deals
    sample, endings = sample_deals(view, seed, deals, known), None
    moves = np.array([game.numbering.of_move[move] for move in legal], dtype=np.intp)
    if hands_are_known(source, np.array([index]))[0]:
        endings = search(sample.deals.take(0 * moves), moves, known.heuristics)
    if endings:
        order, lead = endings.order(game, view.seat), leads(game, endings.scores, view.seat)
        expected = [*map(estimate.exact, endings.scores[:, view.seat])]
        behind = [*map(estimate.exact, lead[order[0]] - lead)]
    else:
        scores, weights = _played_out(view, sample, moves), (sample.weight, sample.effective_size)
        expected = [estimate.mean(row, *weights) for row in scores]
        order = np.argsort([-sign(game) * score.value for score in expected], kind="stable")
        worse = sign(game) * (scores[order[0]] - scores)
        behind = [estimate.gap(row, len(legal), *weights) for row in worse]
    advice = Advice(
        game,
        {legal[place]: expected[place] for place in order},
        {legal[place]: behind[place] for place in order},
        CLEAR(move=legal[order[0]]),
        _assumption(game, sample.opponents, endings is not None),
    )
    return advice, Reasons(view, sample, advice.best, advice.tied, endings)


def _played_out(view: View, sample: Sample, moves: Ints) -> Points:
    """`[move, deal]`: the seat's score at the end of each play-out."""
    size, chances, parts = len(sample.deals), style_chances(*view.source), []
    for some in np.array_split(moves, -(-len(moves) * size // PLAY_OUTS_AT_ONCE)):
        deals = sample.deals.branched(np.tile(np.arange(size), len(some)))
        done = play_out(deals, some.repeat(size), sample.opponents.heuristics, chances)
        parts.append(done.scores()[:, view.seat])
    return np.concatenate(parts).reshape(len(moves), size)


def _assumption(game: Game[Any], known: Opponents, is_exact: bool) -> Text:
    if is_exact:
        return joined(BEST_PLAY, *[BOTS_PLAY_ON] * bool(known.bots))
    return joined(
        known.assumption(game), YOU_PLAY_ON, *[STRANGERS] * (None in known.seats.values())
    )


class Mistake(NamedTuple):
    """At `deal.steps[step]`, the move `played` was expected to `cost` more than `better`."""

    step: int
    played: Move
    better: Move
    cost: Estimate
    reason: Text


class Review(tuple[Mistake, ...]):
    """Mistakes, with the `assumption` that they were judged under."""

    assumption: Text

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.assumption}"


def review(deal: Deal, seat: int, seed: Seed | None = None, *, opponents: Seating = None) -> Review:
    """The seat's moves that a hint would have called clearly worse, the costliest first."""
    deal = checks.instance("deal", deal, Deal, "game.deal(seed=1)")
    seat, known = deal.view(seat).seat, read_opponents(opponents, deal.view(seat))
    assumption, mistakes = _assumption(deal.game, known, is_exact=False), []
    for step, (before, (mover, played)) in enumerate(zip(deal.steps, deal.history, strict=False)):
        if mover == seat and before.legal_moves[1:]:
            advice, reasons = _judged(before.view(seat), seed, None, known)
            if not advice.is_exact:
                assumption = advice.assumption  # the last one says if the bots stopped fitting
            if (cost := advice.behind[played]).low > 0:
                mistakes.append(Mistake(step, played, advice.best, cost, reasons.against(played)))
    found = Review(sorted(mistakes, key=lambda mistake: -mistake.cost.value))
    found.assumption = assumption
    return found
