"""How to play a game well. The defaults work for any game, and subclasses improve on them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.cards import RANKS, Move
from cardgames.engine import bits, words
from cardgames.engine.arrays import Bits, Bools, Ints, Points
from cardgames.engine.narrator import G
from cardgames.language import Text

if TYPE_CHECKING:
    from cardgames.engine.batch import Batch
    from cardgames.engine.numbering import Moves
    from cardgames.engine.view import View


class CardKind(NamedTuple):
    """The cards that give their holder a legal move that passes `test`."""

    name: Text
    test: Callable[[Move], object]


MAXIM = Text("{move} follows this maxim better than {other} does: “{maxim}”")
FITTING = CardKind(words.CARDS_THAT_FIT, lambda move: move.card)


class HandEvent(NamedTuple):
    """The event that the player on turn holds `some` cards of one kind and `none` of another.

    Its chance can be counted only if all their cards come `from_unseen`, and not from a new stock.
    """

    deals: Batch
    some: CardKind | None = None
    none: CardKind | None = None
    from_unseen: bool = True

    def in_each_deal(self) -> Bools:
        """Whether the event happens in each of the `deals`."""
        has_some = self.deals.can_make(self.some.test) if self.some else True
        return np.asarray(has_some & (~self.deals.can_make(self.none.test) if self.none else True))


# A known number, a value for every sampled deal, an event, or the reason why a chance is zero.
Answer = int | NDArray[Any] | HandEvent | Text
Question = tuple[Text, Answer]


class Maxim(NamedTuple):
    """A rule of thumb in `words` for a person. A move follows it better if `rate` is higher."""

    words: Text
    rate: Callable[[Any, Move], float]


# Whether something happened in each deal. It gets the deals, and the points scored in them since
# the move, with a column for the mover, one for the player to their left, and so on.
Event = Callable[["Batch", Points], Any]


class Forecast(NamedTuple):
    """Events that may make a move `good` or `bad`. Deals are played `until` they can be judged.

    An event becomes a reason only if play-outs show that the move clearly changes its chance.
    """

    until: Callable[[Batch], Any]
    good: dict[Text, Event]
    bad: dict[Text, Event]


Heuristic = str | tuple[str, ...]  # the name of a method of Tactics, or the names of some maxims


class Tactics(Generic[G]):
    """A game's heuristics, odds and reasons. A bot makes the move that its heuristic rates best."""

    coach_deals = 100  # sampled for each move in the coach bot's first round
    situations: Sequence[Any] = (None,)  # that the heuristics tell apart, such as every total

    def __init__(self, game: G) -> None:
        self.game = game
        self.ranking, self._ranks = cache(self._ranking), cache(self._ranked)

    def moves_ahead(self) -> int:
        """After this many moves the coach bot scores a play-out as it stands."""
        return 30 * self.game.players

    def situation(self, state: Any, hand: Bits) -> Ints:
        """The index in `situations` for the player on turn in each deal."""
        return np.zeros_like(state.turn)  # type: ignore[no-any-return]

    def situation_of(self, view: View) -> Any:
        """The situation of the seat on turn in `view`."""
        source, index = view.source
        return self.situations[self.situation(view.state, source.hand.held[[index]])[0]]

    def favourites(self, heuristic: Heuristic, state: Any, hand: Bits, legal: Bits) -> Bits:
        """The `legal` moves that a heuristic rates best, from the public `state` and one `hand`."""
        return self.ranking(heuristic).best(legal, self.situation(state, hand))

    def random(self, situation: Any, move: Move) -> float:
        """Rate all moves equally."""
        return 0

    def greedy(self, situation: Any, move: Move) -> float:
        """Play your highest card."""
        return RANKS.index(move.rank) if move.rank in RANKS else -1

    def careful(self, situation: Any, move: Move) -> float:
        """Play like greedy."""
        return self.greedy(situation, move)

    def obvious(self, situation: Any, move: Move) -> float:
        """What every player sees without a maxim. It outranks all the maxims."""
        return 0

    def standard_maxims(self) -> dict[str, Maxim]:
        """The maxims for the game's own cards, by name. An earlier one outranks a later one."""
        return {}

    @cached_property
    def maxims(self) -> dict[str, Maxim]:
        """The standard maxims, or none in a student's variant, where they may be wrong."""
        return self.standard_maxims() if "built_in" in vars(type(self.game)) else {}

    @property
    def best_style(self) -> Heuristic:
        """The strongest heuristic: all the maxims, or else careful."""
        return tuple(self.maxims) or "careful"

    @property
    def stranger_styles(self) -> tuple[Heuristic, ...]:
        """The ways in which the coach expects that an unknown player may play."""
        return "greedy", "careful", self.best_style

    def style_against(self, other: Heuristic) -> Heuristic:
        """The heuristic that scores best when the next player uses the `other`."""
        return self.best_style

    def ruled_out(self, before: Any, move: Moves, after: Any) -> tuple[Bits, Bools]:
        """The cards that the mover cannot have held, and whether they still hold none of them."""
        return np.zeros(len(move), dtype=np.uint64), np.zeros(len(move), dtype=np.bool_)

    def questions(self, view: View, move: Move, after: Batch) -> Iterator[Question]:
        """The odds panel's questions and answers for `move`. This may change the deals `after`."""
        points = (after.state.points - view.state.points)[:, view.seat]
        yield words.SCORES_NOW, points if np.ptp(points) else int(points[0])
        if self.game.actions and not after.state.over.any():
            yield words.NEXT_STUCK, ~after.can_make(lambda answer: answer.card)

    def are_alike(self, view: View, move: Move, other: Move) -> bool:
        """Whether it can make no difference to the seat which of two moves it makes."""
        return False

    def drawback(self, view: View, move: Move, other: Move) -> Text | None:
        """What `move` costs at once, if a hint for it should admit that."""
        return None

    def advantages(self, view: View, move: Move, other: Move) -> Iterator[Text | Forecast]:
        """The reasons to prefer `move` to `other`, the most important first."""
        yield from ()

    def maxim_for(self, view: View, move: Move, other: Move) -> list[Text]:
        """The first maxim that `move` follows better than `other`, if there is one."""
        situation, maxims = self.situation_of(view), self.maxims.values()
        followed = [text for text, rate in maxims if rate(situation, move) > rate(situation, other)]
        return [MAXIM(maxim=text) for text in followed[:1]]

    def assumption(self, usual: Text) -> Text:
        """The `usual` assumption of the odds, if this game's draws are read as evidence."""
        reads_draws = type(self).ruled_out is not Tactics.ruled_out or not self.game.actions
        return usual if reads_draws else words.NO_EVIDENCE

    def _ranking(self, *heuristics: Heuristic) -> bits.Ranking:
        """One table of these heuristics. Each has a row for every situation."""
        tables = []
        for heuristic in heuristics:
            if isinstance(heuristic, str):
                table = self._ranks(getattr(self, heuristic))
            else:
                table = self._ranks(self.obvious)
                for name in heuristic:
                    checks.one_of(f"A maxim of {self.game!r}", name, self.maxims or ["none"])
                for ranks in (
                    self._ranks(m.rate) for n, m in self.maxims.items() if n in heuristic
                ):
                    table = table * (ranks.max() + 1) + ranks
            tables += table.tolist()
        return bits.Ranking(tables)

    def _ranked(self, rate: Callable[[Any, Move], float]) -> Ints:
        """`[situation, move]`: the ratings, as whole numbers from 0 in the same order."""
        ratings = [[rate(s, move) for move in self.game.numbering.moves] for s in self.situations]
        return np.unique(ratings, return_inverse=True)[1].reshape(len(ratings), -1)
