"""Seating bots, asking them for their moves, and playing numbered deals to the end."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from reprlib import repr as brief
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.analysis.bots import HeuristicBot, coach, coach_moves, random
from cardgames.cards import Move
from cardgames.engine import Batch, Bools, Deal, Game, Ints, Points, View, ViewBatch, bits, rng
from cardgames.engine.history import Snapshot
from cardgames.engine.match import CUT_SHORT_AFTER, ScoreSheets, target_reached
from cardgames.reading import Seed, read_move
from cardgames.student_code import CodeError, PrintLimit, explain, missing_return, time_limit

MOST_BYTES = 75_000_000  # of snapshots; a longer history is kept in short form
Bot = Callable[[View], Any]
# Takes a deal's row and its moves so far. Returns that Deal, and the code that makes it.
Reopen = Callable[[int, str], tuple[Deal, str]]


class BotError(CodeError):
    """A bot raised an error or gave an illegal move. `deal` is that deal, at that point."""

    def __init__(self, message: str, name: str, deal: Deal, bot: object = None) -> None:
        super().__init__(message, bot)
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
    if not deal.legal_moves[1:]:
        return deal.legal_moves[0]
    try:
        with time_limit():
            answer = bot(deal.view(deal.turn or 0))
    except (Exception, SystemExit) as error:
        raise BotError(_complaint(name_of(bot), bot, error, deal), name_of(bot), deal) from error
    if (move := _as_move(answer)) is None or move not in deal.legal_moves:
        raise BotError(_complaint(name_of(bot), bot, answer, deal), name_of(bot), deal, bot)
    return move


class Lineup:
    """Chooses the moves of one batch. `who[deal, seat]` is a place in `bots`."""

    def __init__(
        self, bots: Sequence[tuple[str, Bot]], who: Ints, reopen: Reopen, printing: PrintLimit
    ) -> None:
        self._names = [name for name, _ in bots]
        self._bots = np.fromiter((bot for _, bot in bots), object)
        self._who = who
        self._reopen, self._printing = reopen, printing
        self._heuristic = {
            bot: np.array([other is bot for other in self._bots])
            for bot in self._bots
            if isinstance(bot, HeuristicBot)
        }
        self._is_coach = np.array([bot is coach for bot in self._bots])
        self._is_asked = np.array([not isinstance(bot, HeuristicBot) for bot in self._bots])
        self._needs_views = bool(self._is_asked.any())
        self._snapshot: Snapshot | None = None
        self._moves: Ints | None = None
        self._bytes = 0

    def __call__(self, batch: Batch) -> Ints:
        state, legal = batch.state, batch.legal()
        alike = len(self._heuristic) == 1 and not self._needs_views
        players = batch.game.players
        who = state.turn if alike else self._who.ravel()[batch.ids * players + state.turn]
        liked = legal
        for bot, is_seated in self._heuristic.items():
            if bot is not random:
                hand = batch.cards.hand(state.turn)
                own = batch.game.tactics.favourites(bot.heuristic, state, hand, legal)
                liked = own if alike else np.where(is_seated[who], own, liked)
        move = batch.pick(liked) if self._heuristic else bits.only_member(legal)
        if self._needs_views:
            self._snapshot = snapshot = Snapshot(batch, self._snapshot, self._moves)
            self._bytes += sum(array.nbytes for array in state.arrays()) + 50 * len(batch)
            if self._bytes > MOST_BYTES:
                snapshot.shrink_history()
                self._bytes = MOST_BYTES * 4 // 5  # so the many small last moves need not shrink
            choosing = self._is_asked[who] & (bits.count(legal) > 1)
            for is_coach in (True, False):
                rows = (choosing & (self._is_coach[who] == is_coach)).nonzero()[0]
                if len(rows):
                    source = ViewBatch(batch, snapshot, rows, state.turn[rows], legal.take(rows, 1))
                    move[rows] = coach_moves(source) if is_coach else self._ask(source, who[rows])
            self._moves = move
        return move

    def _ask(self, source: ViewBatch, who: Ints) -> Ints:
        answers: list[Any] = []
        try:
            with self._printing, time_limit(answers):
                source.show_to(self._bots.take(who).tolist(), answers)
        except (Exception, SystemExit) as error:
            raise self._error(source, len(answers), who, error) from error
        numbers = source.game.numbering.of_move
        try:
            move = np.fromiter(map(numbers.__getitem__, answers), np.intp, len(answers))
        except (KeyError, TypeError):
            known = [numbers.get(_as_move(answer) or "", -1) for answer in answers]
            move = np.array(known, dtype=np.intp)
        allowed = bits.contains(source.legal, move)
        if not allowed.all():
            index = int(allowed.argmin())
            raise self._error(source, index, who, answers[index])
        return move

    def _error(self, source: ViewBatch, index: int, who: Ints, answer: object) -> BotError:
        row, name = source.row_list[index], self._names[who[index]]
        moves = " ".join(move for _, move in source.snapshot.history(row))
        deal, code = self._reopen(int(source.snapshot.ids[row]), moves)
        bot = self._bots[who[index]]
        message = f"{_complaint(name, bot, answer, deal)}\nTo reopen it: deal = {code}"
        return BotError(message, name, deal, bot)


def _as_move(answer: object) -> Move | None:
    try:
        return read_move(answer)
    except (ValueError, TypeError):
        return None


def _complaint(name: str, bot: Bot, answer: object, deal: Deal) -> str:
    if isinstance(answer, BaseException):
        fault = f"raised {explain(answer)}"
    elif isinstance(answer, str):
        fault = f"returned {brief(answer)}, which is not legal. {deal.why_not(answer)}"
    else:
        hint = missing_return(bot) if answer is None else "Return one of view.legal_moves."
        fault = f"returned {brief(answer)}, which is not a move. {hint}"
    return (
        f"The bot {name} {fault}\nIt saw: {deal.view(deal.turn or 0)!r}\n"
        f"Legal moves: {' '.join(deal.legal_moves)}"
    )


# Takes a new batch and its score sheets. Returns the function that chooses its moves.
Chooser = Callable[[Batch, ScoreSheets], Callable[[Batch], Ints]]
# Takes a batch, the number of each row's deal or match, and the moves. Makes those moves.
Player = Callable[[Batch, Ints, Ints], None]


class Outcome(NamedTuple):
    """For each deal or match: every seat's score, who won, and how many moves and deals it took."""

    scores: Points
    wins: Bools
    moves: Points
    deals: Points


@dataclass(frozen=True)
class Run:
    """The deals, or the matches, of one seed, played by `bots`."""

    game: Game[Any]
    bots: Sequence[tuple[str, Bot]]
    seed: Seed
    matches: bool = False
    printing: PrintLimit = field(default_factory=PrintLimit)

    @property
    def is_quick(self) -> bool:
        """Whether all the bots are heuristics. Their deals can be played again, so need no log."""
        return all(isinstance(bot, HeuristicBot) for _, bot in self.bots)

    def batches(self, count: int) -> Iterator[Ints]:
        """The numbers below `count`, in even batches small enough for memory and for progress."""
        if self.is_quick:  # Every batch ends slowly, with its few longest deals.
            size = 50_000 if self.matches or self.game.players > 4 else 100_000
        elif any(bot is coach for _, bot in self.bots):
            size = 600
        elif self.matches:
            size = 2500
        else:
            size = 10_000 if count <= 5000 or _has_short_deals(self.game) else 5000
        for part in range(parts := -(-count // size)):
            yield np.arange(count * part // parts, count * (part + 1) // parts, dtype=np.intp)

    def seated(self, who: Ints | None = None, stream: int = 0) -> Chooser:
        """The bots in their seats, or as `who[deal, seat]` says. A `stream` changes their lots."""

        def chooser(batch: Batch, sheets: ScoreSheets) -> Lineup:
            if stream:
                batch.bot_key = rng.mix(batch.bot_key, stream)
            seats = np.tile(np.arange(self.game.players), (len(batch), 1)) if who is None else who
            return Lineup(self.bots, seats, partial(self._reopen, sheets), self.printing)

        return chooser

    def play(self, numbers: Ints, chooser: Chooser, player: Player | None = None) -> Outcome:
        """Play the deals or matches with these consecutive `numbers`."""
        game = self.game
        sheets = ScoreSheets(game, self.seed, numbers, self.matches and game.dealer_by_lot)
        if not self.matches:
            return self._deal(sheets, chooser, player)
        totals = sheets.totals.copy()
        moves, deals = np.zeros((2, len(numbers)), dtype=np.int32)
        while len(sheets.numbers) and sheets.deals_played < CUT_SHORT_AFTER:
            dealt, rows = self._deal(sheets, chooser, player), sheets.numbers - numbers[0]
            sheets.enter(dealt.scores, dealt.wins)
            totals[rows] = sheets.totals
            moves[rows] += dealt.moves
            deals[rows] += 1
            sheets = sheets.take((~target_reached(game, sheets.totals)).nonzero()[0])
        return Outcome(totals, game.leaders(totals), moves, deals)

    def _deal(self, sheets: ScoreSheets, chooser: Chooser, player: Player | None) -> Outcome:
        batch = sheets.next_deals()
        choose = chooser(batch, sheets)

        def advance(batch: Batch) -> None:
            if player:
                player(batch, sheets.numbers[batch.ids], choose(batch))
            else:
                batch.play(choose(batch))

        done, moves = batch.play_out(advance)
        scores = done.scores()
        wins = self.game.winners(done.state, done.cards, scores)
        rows = np.empty_like(done.ids)
        rows[done.ids] = np.arange(len(rows))
        return Outcome(scores.take(rows, 0), wins.take(rows, 0), moves[rows], np.ones_like(moves))

    def _reopen(self, sheets: ScoreSheets, row: int, moves: str) -> tuple[Deal, str]:
        where: dict[str, Any] = {"seed": self.seed, "number": int(sheets.numbers[row])}
        if self.matches:
            where["number"] = where["number"], sheets.deals_played
            where |= {"dealer": int(sheets.dealer[row]), "totals": sheets.totals[row].tolist()}
        arguments = ", ".join(f"{name}={value!r}" for name, value in where.items())
        code = f"{self.game!r}.deal({arguments})" + f".after({moves!r})" * bool(moves)
        return self.game.deal(**where).after(moves), code


@lru_cache(maxsize=16)
def _has_short_deals(game: Game[Any]) -> bool:
    """Whether most random deals end in 120 moves. A view's history grows with its deal."""
    batch = ScoreSheets(game, 0, np.arange(16, dtype=np.intp), by_lot=False).next_deals()
    while len(batch) > 8 and batch.moves_made < 120:
        batch.play(batch.pick(batch.legal()))
        batch = batch.take((~batch.state.over).nonzero()[0])
    return len(batch) <= 8


class MoveLog:
    """The moves of one batch, a byte each. A student's bot may not repeat its moves if asked."""

    def __init__(self, first: int) -> None:
        self._first = first
        self._rounds: list[tuple[NDArray[np.uint16], NDArray[np.uint8]]] = []

    def record(self, batch: Batch, numbers: Ints, move: Ints) -> None:
        """Make the moves, and note them."""
        self._rounds.append(((numbers - self._first).astype(np.uint16), move.astype(np.uint8)))
        batch.play(move)

    def moves(self, lengths: Points) -> NDArray[np.uint8]:
        """The first deal's or match's moves, then the second's, and so on."""
        made, cursor = np.empty(lengths.sum(), dtype=np.uint8), lengths.cumsum() - lengths
        for rows, move in self._rounds:
            made[at := cursor.take(rows)] = move
            cursor.put(rows, at + 1)
        return made
