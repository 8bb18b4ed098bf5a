"""A tournament of students' bots. Each round runs in a process of its own, which can be stopped."""

import multiprocessing
import os
import random
import runpy
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from inspect import isfunction
from os import PathLike
from pathlib import Path
from reprlib import repr as brief
from time import sleep
from typing import Any

import numpy as np
from IPython.display import display
from pebble import ProcessExpired, concurrent

from cardgames import checks
from cardgames.analysis import Bot, BotError, bots
from cardgames.analysis.simulation import MOST_BOTS, Comparison, compare
from cardgames.classroom.work import plain
from cardgames.displayable import Progress, reporting
from cardgames.engine import Game, View, checked_game, rng
from cardgames.reading import Seed, read_seed
from cardgames.student_code import own_line

DEALS_A_ROUND = 500
YARDSTICK = "greedy (built in)"
NOBODY = -1
TICK = 0.02  # seconds between two looks at the rounds that are being played
# Forking is unsafe in a kernel, which has threads, and Windows cannot do it.
SPAWN = multiprocessing.get_context("spawn")

Forfeits = dict[str, str]  # Why each of these bots is out.
Round = tuple[int, int]  # Its number of deals, and its seed.


@dataclass(frozen=True, repr=False)
class Tournament:
    """The `leaderboard` of the bots that finished, and the reason for each of the `forfeits`."""

    leaderboard: Comparison
    forfeits: Forfeits

    def __repr__(self) -> str:
        return f"{self.leaderboard}\n{_report(self.forfeits)}".strip()

    def _ipython_display_(self) -> None:
        # As two outputs, since a notebook hides the text that comes with a picture.
        display(self.leaderboard)  # type: ignore[no-untyped-call]
        print(_report(self.forfeits) or "Nobody forfeited.")


def tournament(
    game: Game[Any],
    folder: str | PathLike[str],
    deals: int = 2_000,
    seed: Seed | None = None,
    *,
    seconds: float = 8,
    progress: Progress | None = None,
) -> Tournament:
    """Rank the bots in `folder`, one .py file each, through `compare`.

    The files are NOT sandboxed: they can do whatever you can do on this computer.
    A bot forfeits if it raises, plays illegally, or takes over `seconds` for a round of 500 deals.
    """
    kind, (files, forfeits) = type(checked_game(game)), _entries(folder)
    if kind.__module__ == "__main__" or "<locals>" in kind.__qualname__:
        raise ValueError(
            f"A tournament runs in other processes, which cannot see {kind.__name__}. "
            "Put the class in a .py file beside the notebook, and import it from there."
        )
    if not isinstance(seconds, int | float) or not seconds > 0:
        raise ValueError(f"seconds must be a number above 0, not {brief(seconds)}.")
    count = -(-checks.whole("deals", deals, 2, 100_000) // DEALS_A_ROUND)
    sizes = [len(part) for part in np.array_split(range(deals), count)]
    seeds = rng.deal_keys(read_seed(seed), np.arange(count)).tolist()
    rounds = list(zip(sizes, seeds, strict=True))
    waiting, played = rounds, dict[Round, Comparison]()
    with reporting(progress) as report:

        def tick() -> None:
            report(sum(size for size, _ in played), deals)

        while files and waiting:
            # Two rounds fit Binder's memory, and every computer finds forfeits in the same order.
            now, waiting = waiting[:2], waiting[2:]
            finished, out = _play_rounds(game, files, now, seconds, tick)
            played |= finished
            if out:
                # The rest start again, so that no score rests on a bot that is out. Later rounds
                # come before the replays, so that one pass finds most of the rare faults.
                files = {name: path for name, path in files.items() if name not in out}
                forfeits, played = forfeits | out, {}
                waiting += [one for one in rounds if one not in waiting]
            tick()
    if not files:
        raise ValueError(f"No bot finished the tournament.\n{_report(forfeits)}")
    scores = np.concatenate([played[one].scores for one in rounds])
    leaderboard = Comparison(game, played[rounds[0]].names, scores)
    return Tournament(leaderboard, dict(sorted(forfeits.items())))


def _entries(folder: str | PathLike[str]) -> tuple[dict[str, Path], Forfeits]:
    """The .py files in `folder` by their bots' names, and the reasons that others cannot play."""
    place = Path(folder).expanduser().resolve()
    if not place.is_dir():
        raise ValueError(f"There is no folder {place}. Make it, and put each bot in a .py file.")
    found = sorted(filter(Path.is_file, place.glob("[!.]*")), key=lambda path: path.name)
    files = {path.stem: path for path in found if path.suffix.lower() == ".py"}
    refused = {path.name: "It is not a .py file." for path in found if path not in files.values()}
    if not 1 <= len(files) < MOST_BOTS:
        raise ValueError(f"{place} needs 1 to {MOST_BOTS - 1} .py files, but has {len(files)}.")
    return files, refused


def _report(forfeits: Forfeits) -> str:
    lines = []
    for name, reason in forfeits.items():
        lines.append(f"{name} forfeits:")
        lines += [f"    {plain(line, 1000)}" for line in reason.splitlines()[:10]]
    return "\n".join(lines)


def _play_rounds(
    game: Game[Any],
    files: dict[str, Path],
    rounds: list[Round],
    seconds: float,
    tick: Callable[[], None],
) -> tuple[dict[Round, Comparison], Forfeits]:
    """Plays the `rounds` at once, and keeps the bots' clocks. It calls `tick` while it waits."""
    # Spawning reads the main module's __spec__, which IPython's %reset deletes.
    vars(sys.modules["__main__"]).setdefault("__spec__", None)
    # Pebble's type hints call this argument mp_context, but its code reads only context.
    start = concurrent.process(context=SPAWN)(_play)  # type: ignore[call-overload]
    # A bot that loops or kills its process cannot report, so the process notes who is asked.
    asked = {one: SPAWN.RawValue("i", NOBODY) for one in rounds}
    futures = {one: start(game, files, *one, asked[one]) for one in rounds}
    names, ticks, out = list(files), Counter[tuple[Round, int]](), Forfeits()
    too_slow = f"It loops or is too slow: a bot has {seconds:g} seconds for a round."
    try:
        while running := [one for one in rounds if not futures[one].done()]:
            # Counting ticks blames no bot for a time in which this computer slept.
            sleep(TICK)
            tick()
            for one in running:
                place = asked[one].value
                ticks[one, place] += 1
                if place != NOBODY and ticks[one, place] * TICK > seconds and futures[one].cancel():
                    out[names[place]] = too_slow
    finally:
        for future in futures.values():
            future.cancel()
    finished = {}
    for one in (one for one in rounds if not futures[one].cancelled()):
        try:
            outcome = futures[one].result()
        except ProcessExpired:
            if (place := asked[one].value) == NOBODY:
                raise RuntimeError(
                    "The tournament's process stopped. The computer may be out of memory. In a "
                    'script, call tournament() under `if __name__ == "__main__":`.'
                ) from None
            outcome = {names[place]: "It brought down its process, perhaps by using up the memory."}
        if isinstance(outcome, Comparison):
            finished[one] = outcome
        else:
            out = outcome | out
    return finished, out


def _play(
    game: Game[Any], files: dict[str, Path], deals: int, seed: int, asked: Any
) -> Comparison | Forfeits:
    """The round's comparison, or the forfeits that stopped it. This runs in the other process."""

    def ask(place: int, bot: Bot, view: View) -> Any:
        asked.value = place
        move = bot(view)
        asked.value = NOBODY
        return move

    # A bot that uses these in place of view.rng must also play the same way each time.
    random.seed(seed)
    np.random.seed(seed % 2**32)
    field: dict[str, Bot] = {YARDSTICK: bots.greedy}
    forfeits = {}
    nowhere = Path(os.devnull).open("w", encoding="utf-8", errors="replace")  # noqa: SIM115
    with nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        for place, (name, path) in enumerate(files.items()):
            asked.value = place
            try:
                field[name] = partial(ask, place, _load(path))
            except BaseException as error:
                forfeits[name] = f"Its file could not be used. {_described(error)}"
        asked.value = NOBODY
        try:
            return forfeits or compare(game, field, deals, seed, progress=lambda done, total: None)
        except BotError as error:
            return {error.name: error.with_line()}
        except BaseException as error:
            if asked.value == NOBODY:
                raise
            return {list(files)[asked.value]: f"It raised {_described(error)}"}


def _load(path: Path) -> Bot:
    """The file's `my_bot`, or else its `bot`, or else its only function of a `view`."""
    names = runpy.run_path(str(path))
    found = [names[name] for name in ("my_bot", "bot") if callable(names.get(name))][:1] or [
        function
        for function in names.values()
        if isfunction(function)
        and function.__code__.co_filename == str(path)
        and function.__code__.co_varnames[: function.__code__.co_argcount] == ("view",)
    ]
    if len(found) != 1:
        raise LookupError("it is not clear which function is the bot. Write `def my_bot(view):`.")
    bot: Bot = found[0]
    return bot


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}\n{own_line(error)}"
