"""Who sits where, and asking them for their moves."""

from collections.abc import Callable, Mapping, Sequence
from operator import call
from reprlib import repr as brief
from typing import Any

import numpy as np

from cardgames import checks
from cardgames.analysis.coach import coach
from cardgames.analysis.thumbs import Thumb
from cardgames.cards import Move
from cardgames.engine import bits
from cardgames.engine.batch import Batch
from cardgames.engine.deal import Deal
from cardgames.engine.moment import Moment
from cardgames.engine.rows import Bits, Ints, cells
from cardgames.engine.view import Sight, View
from cardgames.reading import read_move

Bot = Callable[[View], Any]
# From a deal's place in its batch and its moves so far to that Deal, and the code that makes it.
Reopen = Callable[[int, str], tuple[Deal, str]]


class BotError(ValueError):
    """A bot raised an error or gave an illegal move. `deal` is that deal, at that point."""

    def __init__(self, message: str, name: str, deal: Deal) -> None:
        super().__init__(message)
        self.name = name
        self.deal = deal

    def __reduce__(self) -> tuple[Any, ...]:
        return BotError, (str(self), self.name, self.deal)


def name_of(bot: Bot) -> str:
    """A short name for `bot` that is the same in every run."""
    inner = getattr(bot, "func", bot)  # a functools.partial
    return str(getattr(inner, "__name__", type(inner).__name__)).strip("<>")


def named(bots: object) -> list[tuple[str, Bot]]:
    """A list of bots, or a dict of them by name, as checked (name, bot) pairs."""
    given: list[Any]
    if isinstance(bots, Mapping):
        given = [(str(name), bot) for name, bot in bots.items()]
    else:
        given = [(None, bot) for bot in checks.listed("bots", bots, "[my_bot, bots.careful]")]
    for _, bot in given:
        if not callable(bot):
            raise TypeError(
                f"A bot is a function of a view, such as bots.careful, not {brief(bot)}. "
                "Give its name without quotes or brackets."
            )
    return [(name or name_of(bot), bot) for name, bot in given]


def ask(bot: Bot, deal: Deal) -> Move:
    """The move of `bot` for the seat on turn. It is not asked if there is only one."""
    if deal.turn is None:
        raise ValueError("The deal is over, so there is no move to choose.")
    if not deal.legal_moves[1:]:
        return deal.legal_moves[0]
    try:
        answer = bot(deal.view(deal.turn))
    except (Exception, SystemExit) as error:
        raise BotError(_complaint(name_of(bot), error, deal), name_of(bot), deal) from error
    if (move := _as_move(answer)) is None or move not in deal.legal_moves:
        raise BotError(_complaint(name_of(bot), answer, deal), name_of(bot), deal)
    return move


class Lineup:
    """Chooses the moves of one batch. `who[deal, seat]` is a place in `bots`."""

    def __init__(self, bots: Sequence[tuple[str, Bot]], who: Ints, reopen: Reopen) -> None:
        self._names = [name for name, _ in bots]
        self._bots = [bot for _, bot in bots]
        self._who = who
        self._reopen = reopen
        self._thumbs = {
            thumb: np.array([bot is thumb for bot in self._bots])
            for thumb in self._bots
            if isinstance(thumb, Thumb)
        }
        self._is_coach = np.array([bot is coach for bot in self._bots])
        self._is_asked = np.array([not isinstance(bot, Thumb) for bot in self._bots])
        self._needs_views = bool(self._is_asked.any())
        self._one_function = len({id(bot) for bot in self._bots if not isinstance(bot, Thumb)}) == 1
        self._moment: Moment | None = None
        self._moves: Ints | None = None

    def __call__(self, batch: Batch) -> Ints:
        state, legal = batch.state, batch.legal()
        alike = len(self._thumbs) == 1 and not self._needs_views
        who = state.turn if alike else self._who.ravel()[cells(self._who, state.turn, batch.ids)]
        liked = legal
        for thumb, is_thumb in self._thumbs.items():
            if thumb.has_likings:
                own = thumb.favourites(batch.game, state, batch.cards.hand(state.turn), legal)
                liked = own if alike else np.where(is_thumb[who], own, liked)
        move = bits.pick(liked, batch.dice())
        if self._needs_views:
            self._moment = moment = Moment(batch, self._moment, self._moves)
            choosing = self._is_asked[who] & (bits.count(legal) > 1)
            for is_coach in (True, False):
                rows = (choosing & (self._is_coach[who] == is_coach)).nonzero()[0]
                if len(rows):
                    sight = Sight(batch, moment, rows, state.turn[rows], legal[rows])
                    move[rows] = coach.choose(sight) if is_coach else self._ask(sight, who[rows])
            self._moves = move
        return move

    def _ask(self, sight: Sight, who: Ints) -> Ints:
        answers: list[Any] = []
        bots, views = self._bots, sight.views()
        try:
            if self._one_function:
                answers.extend(map(bots[who[0]], views))
            else:
                answers.extend(map(call, map(bots.__getitem__, who.tolist()), views))
        except (Exception, SystemExit) as error:
            raise self._error(sight, len(answers), who, error) from error
        numbers = sight.game.numbering.of_move
        try:
            move = np.fromiter(map(numbers.__getitem__, answers), np.intp, len(answers))
        except (KeyError, TypeError):
            known = [numbers.get(_as_move(answer) or "", bits.WIDTH) for answer in answers]
            move = np.array(known, dtype=np.intp)
        allowed: Bits = sight.legal >> move.astype(np.uint64) & np.uint64(1)
        if not allowed.all():
            index = int(allowed.argmin())
            raise self._error(sight, index, who, answers[index])
        return move

    def _error(self, sight: Sight, index: int, who: Ints, answer: object) -> BotError:
        row, name = sight.row_list[index], self._names[who[index]]
        moves = " ".join(move for _, move in sight.moment.history(row))
        deal, code = self._reopen(int(sight.moment.ids[row]), moves)
        return BotError(
            f"{_complaint(name, answer, deal)}\nTo reopen it: deal = {code}", name, deal
        )


def _as_move(answer: object) -> Move | None:
    try:
        return read_move(answer)
    except (ValueError, TypeError):
        return None


def _complaint(name: str, answer: object, deal: Deal) -> str:
    if isinstance(answer, BaseException):
        fault = f"raised {type(answer).__name__}: {answer}"
    elif isinstance(answer, str):
        fault = f"returned {brief(answer)}, which is not legal. {deal.why_not(answer)}"
    else:
        hint = "Is a `return` missing?" if answer is None else "Return one of view.legal_moves."
        fault = f"returned {brief(answer)}, which is not a move. {hint}"
    return (
        f"The bot {name} {fault}\nIt saw: {deal.view(deal.turn or 0)!r}\n"
        f"Legal moves: {' '.join(deal.legal_moves)}"
    )
