"""Simulation: many deals or matches played by bots, their results, and comparisons of bots."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from os import PathLike
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.analysis import estimate
from cardgames.analysis.bots import random
from cardgames.analysis.estimate import Estimate
from cardgames.analysis.formatting import aligned, which_is_better
from cardgames.analysis.lineup import Bot, Chooser, MoveLog, Player, Run, named
from cardgames.cards import Move
from cardgames.displayable import Displayable, Progress, reporting
from cardgames.engine import Batch, Deal, Game, Ints, Points, checked_game, rng
from cardgames.engine.history import cards_drawn
from cardgames.engine.match import CUT_SHORT_AFTER, Match, target_reached
from cardgames.reading import Seed, read_seed

MOST_DEALS, MOST_MATCHES = 5_000_000, 100_000
MOST_BOTS = 200  # in a comparison
MOST_ROWS = 5_000_000  # of a trace
ROWS_AT_ONCE = 10_000  # written to a CSV file
MOVES_IN_MEMORY = 2**23  # kept for bots that are functions; more go to a temporary file
FilePath = str | PathLike[str]
UNITS = {"deal": "deals", "match": "matches"}


def simulate(
    game: Game[Any],
    bots: Bot | Sequence[Bot] | Mapping[str, Bot] = random,
    deals: int | None = None,
    seed: Seed | None = None,
    *,
    matches: int | None = None,
    progress: Progress | None = None,
) -> Results:
    """Play `deals` deals (10,000 unless told), or whole `matches`, with one bot or one a seat.

    In single deals the last seat always deals, so that the effect of a seat shows.
    """
    game = checked_game(game)
    seated = named([bots] if callable(bots) else bots)
    seated *= game.players if len(seated) == 1 else 1
    if len(seated) != game.players:
        raise ValueError(
            f"{game!r} needs one bot for all seats or a list of {game.players}, not {len(seated)}."
        )
    if matches is None:
        count = checks.whole("deals", 10_000 if deals is None else deals, 1, MOST_DEALS)
    elif deals is None:
        count = checks.whole("matches", matches, 1, MOST_MATCHES)
    else:
        raise ValueError("Give deals= or matches=, not both.")
    return Results(Run(game, seated, read_seed(seed), matches is not None), count, progress)


class Results(Displayable):
    """What `simulate` found, with one row for each deal or match (the `unit`).

    `scores` and `wins` have a column for each seat; a match's scores are its final totals. `moves`
    and `deals` say how long each row took.
    """

    def __init__(self, run: Run, count: int, progress: Progress | None) -> None:
        self._run = run
        self.game, self.seed = run.game, run.seed
        self.names = tuple(name for name, _ in run.bots)
        self.unit = "match" if run.matches else "deal"
        self.scores = np.empty((count, run.game.players), dtype=np.int32)
        self.wins = np.empty(self.scores.shape, dtype=np.bool_)
        self.moves, self.deals = np.empty((2, count), dtype=np.int32)
        with reporting(progress) as report, SpooledTemporaryFile(MOVES_IN_MEMORY) as file:
            for numbers in run.batches(count):
                log, rows = MoveLog(numbers[0]), slice(numbers[0], numbers[-1] + 1)
                outcome = run.play(numbers, run.seated(), None if run.is_quick else log.record)
                self.scores[rows], self.wins[rows], self.moves[rows], self.deals[rows] = outcome
                file.write(b"" if run.is_quick else log.moves(outcome.moves).tobytes())
                report(int(rows.stop), count)
            on_disk = file.tell() > MOVES_IN_MEMORY
            file.seek(0)
            self._log = np.memmap(file, mode="r") if on_disk else np.frombuffer(file.read(), "u1")

    def __len__(self) -> int:
        return len(self.scores)

    @cached_property
    def means(self) -> tuple[Estimate, ...]:
        """Each seat's mean score."""
        return tuple(map(estimate.mean, self.scores.T))

    @cached_property
    def spreads(self) -> tuple[Estimate, ...]:
        """The standard deviation of each seat's score."""
        return tuple(map(estimate.spread, self.scores.T))

    @cached_property
    def win_rates(self) -> tuple[Estimate, ...]:
        """How often each seat won or shared the win."""
        return tuple(map(estimate.mean, self.wins.T))

    @property
    def cut_short(self) -> int:
        """C6: how many matches were stopped after 200 deals without reaching the target."""
        return int((~target_reached(self.game, self.scores[self.deals == CUT_SHORT_AFTER])).sum())

    def deal(self, number: int) -> Deal:
        """The deal with this number, played to its end. `.steps` and `.commentary` replay it."""
        if self._run.matches:
            raise ValueError("These are whole matches. Use results.match(0).finished for deals.")
        moves = self._moves_of(number)
        return self.game.deal(self.seed, number=number).after(moves)

    def match(self, number: int) -> Match:
        """The match with this number, played to its end."""
        if not self._run.matches:
            raise ValueError("These are single deals. Use results.deal(0), or simulate matches=.")
        moves = self._moves_of(number)
        return reduce(Match.play, moves, Match(self.game, self.seed, number=number))

    def count(self, what: str) -> Points:
        """How many of `what` ("drawn", "played", "tricks", ...) each seat had in each row."""
        counts = np.zeros_like(self.scores)

        def player(batch: Batch, numbers: Ints, move: Ints) -> None:
            seat = batch.state.turn.copy()
            seen, drawn = observe(batch, move)
            countable = sorted(seen.keys() - {"before", "total"})
            if (name := checks.one_of("The thing to count", what, countable)) == "drawn":
                counts[numbers] += drawn
            else:
                counts[numbers, seat] += seen[name]

        self._replay(player)
        return counts

    def trace(self) -> Trace:
        """Every move, as columns: who made it, what it was, and what it did."""
        if (size := int(self._starts[-1])) > MOST_ROWS:
            raise ValueError(
                f"A trace holds at most {MOST_ROWS:,} moves, and these results have {size:,}. "
                "Simulate fewer, or use results.count()."
            )
        columns: dict[str, NDArray[Any]] = {}
        cursor = self._starts.copy()

        def player(batch: Batch, numbers: Ints, move: Ints) -> None:
            moved = {self.unit: numbers.astype(np.int32)} | describe(batch, move)
            at = cursor[numbers]
            cursor[numbers] += 1
            for name, values in (moved | observe(batch, move)[0]).items():
                if name not in columns:
                    columns[name] = np.empty(size, dtype=values.dtype)
                columns[name][at] = values

        self._replay(player)
        return Trace(columns)

    def to_csv(self, path: FilePath | None = None) -> str | None:
        """Write one line for each row to the file `path`, or without one return the text."""
        seats = range(self.game.players)
        lengths = {"moves": self.moves} | ({"deals": self.deals} if self._run.matches else {})
        head = [self.unit, *(f"{c}_{s}" for c in ("score", "won") for s in seats), *lengths]
        columns = np.arange(len(self)), *self.scores.T, *self.wins.view(np.uint8).T
        return _write_csv(path, head, [*columns, *lengths.values()])

    @cached_property
    def _starts(self) -> NDArray[np.int64]:
        """Where each row's moves begin, among all the moves."""
        return np.concatenate([[0], np.cumsum(self.moves, dtype=np.int64)])

    def _moves_of(self, number: int) -> list[Move]:
        number = checks.whole(f"The {self.unit}'s number", number, 0, len(self) - 1)
        if self._run.is_quick:
            log, numbers = MoveLog(number), np.array([number], dtype=np.intp)
            made = log.moves(self._run.play(numbers, self._run.seated(), log.record).moves)
        else:
            made = self._log[self._starts[number] : self._starts[number + 1]]
        return [self.game.numbering.moves[move] for move in made]

    def _replay(self, player: Player) -> None:
        chooser = self._run.seated() if self._run.is_quick else self._logged()
        with reporting(None) as report:
            for numbers in self._run.batches(len(self)):
                self._run.play(numbers, chooser, player)
                report(int(numbers[-1]) + 1, len(self))

    def _logged(self) -> Chooser:
        cursor = self._starts.copy()

        def choose(numbers: Ints) -> Ints:
            cursor[numbers] += 1
            return self._log[cursor[numbers] - 1].astype(np.intp)

        return lambda _, sheets: lambda batch: choose(sheets.numbers[batch.ids])

    def __repr__(self) -> str:
        columns = zip(self.names, self.means, self.spreads, self.win_rates, strict=True)
        rows = [
            [f"{seat} {name}", *(found.brief for found in estimates)]
            for seat, (name, *estimates) in enumerate(columns)
        ]
        units = self.unit if len(self) == 1 else UNITS[self.unit]
        better = which_is_better(self.game.highest_wins)
        lines = [
            f"{len(self):,} {units} of {self.game!r}, seed {self.seed!r}",
            aligned([["Seat", "Mean score", "Spread", "Wins"], *rows]),
            f"{better}. 95% intervals in brackets; a shared win counts for each.",
        ]
        if self.cut_short:
            lines.append(f"{self.cut_short:,} were cut short after {CUT_SHORT_AFTER} deals (C6).")
        return "\n".join(lines)


class Comparison(Displayable):
    """Bots ranked by their mean score. `scores[deal, bot]` is its mean over the seats."""

    def __init__(self, game: Game[Any], names: Sequence[str], scores: NDArray[np.float64]) -> None:
        self.game = game
        self.names = tuple(names)
        self.scores = scores

    @cached_property
    def means(self) -> dict[str, Estimate]:
        """Each bot's mean score, the best first."""
        found = dict(zip(self.names, map(estimate.mean, self.scores.T), strict=True))
        ranked = sorted(found, key=lambda name: found[name].value, reverse=self.game.highest_wins)
        return {name: found[name] for name in ranked}

    @property
    def ranking(self) -> tuple[str, ...]:
        """The names, the best first."""
        return tuple(self.means)

    def lead(self, name: str, over: str) -> Estimate:
        """By how many points a deal the bot `name` beat the bot `over`, on the same deals."""
        for wanted in (name, over):
            if wanted not in self.names:
                known = checks.either(map(repr, self.names))
                raise ValueError(f"No bot here is called {wanted!r}. Try {known}.")
        more = self.scores[:, self.names.index(name)] - self.scores[:, self.names.index(over)]
        return estimate.gap(more if self.game.highest_wins else -more, len(self.names))

    @cached_property
    def behind(self) -> dict[str, Estimate]:
        """How far each of the others is behind the leader."""
        return {name: self.lead(self.ranking[0], name) for name in self.ranking[1:]}

    @property
    def tied(self) -> tuple[str, ...]:
        """The bots that cannot be told apart from the leader."""
        return tuple(name for name, gap in self.behind.items() if gap.low <= 0)

    @property
    def winner(self) -> str | None:
        """The leader, if it is clearly ahead of all the others."""
        return None if self.tied else self.ranking[0]

    @property
    def verdict(self) -> str:
        """The finding, in one sentence."""
        if self.winner:
            return f"{self.winner} is {'best' if self.names[2:] else 'better'}."
        others = checks.either(self.tied) if len(self.tied) < 4 else f"{len(self.tied)} others"
        return f"These deals cannot tell {self.ranking[0]} from {others}."

    def __repr__(self) -> str:
        rows = [
            [name, mean.brief, self.behind[name].brief if name in self.behind else "–"]
            for name, mean in self.means.items()
        ]
        better = which_is_better(self.game.highest_wins)
        return (
            f"{self.verdict}\n{aligned([['Bot', 'Mean score', 'Behind the leader'], *rows])}\n"
            f"{len(self.scores):,} deals of {self.game!r}, each with every bot in every seat.\n"
            f"{better}. 95% intervals in brackets."
        )


def compare(
    game: Game[Any],
    bots: Sequence[Bot] | Mapping[str, Bot],
    deals: int = 10_000,
    seed: Seed | None = None,
    *,
    progress: Progress | None = None,
) -> Comparison:
    """Rank `bots`, a list or a dict by name, on the same deals.

    For each deal the bots form a ring in random order. The seats are filled from the ring, which
    then turns by one, so that every bot plays that deal once from every seat.
    """
    game, rivals = checked_game(game), named([bots] if callable(bots) else bots)
    size = len(rivals)
    if not 2 <= size <= MOST_BOTS:
        raise ValueError(f"compare needs 2 to {MOST_BOTS} bots, as in [my_bot, bots.greedy].")
    deals = checks.whole(f"deals, for {size} bots,", deals, 2, MOST_DEALS // size)
    names = _distinct([name for name, _ in rivals])
    seated = [(name, bot) for name, (_, bot) in zip(names, rivals, strict=True)]
    run = Run(game, seated, read_seed(seed))
    scores = np.zeros((deals, size))
    with reporting(progress) as report:
        for numbers in run.batches(deals):
            keys = rng.mix(rng.deal_keys(run.seed, numbers), rng.LOT)
            ring = rng.shuffled(keys, np.arange(size, dtype=np.uint8)).astype(np.intp)
            for turned in range(size):
                who = ring.take((np.arange(game.players) + turned) % size, axis=1)
                outcome = run.play(numbers, run.seated(who, stream=turned))
                for seat in range(game.players):
                    scores[numbers, who[:, seat]] += outcome.scores[:, seat]
                report(int(numbers[0]) * size + len(numbers) * (turned + 1), deals * size)
    return Comparison(game, names, scores / game.players)


def _distinct(names: list[str]) -> list[str]:
    """The names, with a number after each that would repeat."""
    made: list[str] = []
    for name in names:
        numbered = (f"{name} ({n})" for n in range(2, 2 * len(names) + 2))
        made.append(next(n for n in numbered if n not in made + names) if name in made else name)
    return made


def observe(batch: Batch, move: Ints) -> tuple[dict[str, NDArray[Any]], Points]:
    """Make the moves. Returns the trace's columns for their effects, and each seat's draws."""
    before, sizes = batch.state.copy(), batch.cards.hands.sizes()
    batch.play(move)
    made = batch.game.numbering.made(move)
    drawn = cards_drawn(sizes, batch.cards.hands.sizes(), before.turn, made.plays_card)
    seen = {"played": made.plays_card, "drawn": drawn.sum(axis=1, dtype=np.int32)}
    return seen | batch.game.narrator.counts(before, made, batch.state), drawn


def describe(batch: Batch, move: Ints) -> dict[str, NDArray[Any]]:
    """The trace's columns for the position and the move, before it is made."""
    moves, state = batch.game.numbering.moves, batch.state
    return {
        "step": np.full(len(batch), batch.moves_made, dtype=np.int32),
        "seat": state.turn.astype(np.int32),
        "dealer": state.dealer.astype(np.int32),
        "hand_size": batch.cards.hand_size(state.turn).astype(np.int32),
        "move": batch.game.numbering.move_objects[move],
        "rank": np.array([m.rank for m in moves], dtype=object)[move],
        "suit": np.array([m.suit for m in moves], dtype=object)[move],
    }


class Trace(dict[str, NDArray[Any]]):
    """One row for each move, in order of play. Each column is an array: `trace.total`.

    A test on the columns picks rows: `trace[trace.seat == 0]`. It is a dict of its columns, which
    is what `pandas.DataFrame` takes, but like a table it has the length of its rows.
    """

    def to_csv(self, path: FilePath | None = None) -> str | None:
        """Write one line for each move to the file `path`, or without one return the text."""
        columns = [c.view(np.uint8) if c.dtype == np.bool_ else c for c in self.values()]
        return _write_csv(path, list(self), columns)

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name not in self:
            known = checks.either(list(self.keys()) or ["none"])
            raise AttributeError(f"This trace has no column {name!r}. Try {known}.")
        return super().__getitem__(name)

    def __getitem__(self, rows: Any) -> Any:
        if isinstance(rows, str):
            return super().__getitem__(checks.one_of("A column", rows, self.keys()))
        return Trace({name: np.atleast_1d(column[rows]) for name, column in self.items()})

    def __len__(self) -> int:
        return len(self.seat)

    def __dir__(self) -> list[str]:
        return ["to_csv", *self]

    def __repr__(self) -> str:
        first = zip(*(column[:8].tolist() for column in self.values()), strict=True)
        table = aligned([list(self), *([*map(_cell, row)] for row in first)])
        return f"{table}\n{'… ' * (len(self) > 8)}{len(self):,} moves in all"


def _write_csv(path: FilePath | None, head: list[str], columns: list[NDArray[Any]]) -> str | None:
    """Write a table to the file `path`, or without one return it as text."""
    text = io.StringIO(newline="")
    with text if path is None else Path(path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(head)
        for start in range(0, len(columns[0]), ROWS_AT_ONCE):
            parts = (column[start : start + ROWS_AT_ONCE].tolist() for column in columns)
            writer.writerows(zip(*parts, strict=True))
        return text.getvalue() if path is None else None


def _cell(value: object) -> str:
    return "–" if value is None else value if type(value) is str else repr(value)
