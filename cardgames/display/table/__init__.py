"""The clickable card table."""

from collections.abc import Sequence
from reprlib import repr as brief
from typing import Any

from cardgames.analysis.lineup import Bot
from cardgames.display.table.host import Host
from cardgames.display.table.preferences import Preferences, read_names, read_people
from cardgames.display.table.widget import Table
from cardgames.engine.chance import Seed
from cardgames.engine.deal import Deal
from cardgames.engine.game import Game, checked_game
from cardgames.engine.match import Match
from cardgames.games import GAMES


def play(
    game: Game[Any] | Deal | Match | str | None = None,
    seed: Seed | None = None,
    *,
    people: int | Sequence[int] = 1,
    opponents: str | Bot = "medium",
    names: Sequence[str] | str | None = None,
    language: str = "en",
    odds: bool = True,
    projector: bool = False,
    pace: str = "steady",
) -> Table:
    """A table for a game, a prepared deal, a match or a saved line; with none, a choice of game.

    `people` is how many play at this screen, or their seats. The other seats go to `opponents`:
    "easy", "medium", "hard" or a bot of your own.
    """
    start = _start(game, seed)
    players = start.game.players
    first = (start.turn or 0) if isinstance(start, Deal) else 0
    seats, named = read_people(people, players, first), read_names(names, players)
    wishes = Preferences(seats, opponents, named, language, odds, projector, pace)
    is_seeded = seed is not None or isinstance(game, Deal | Match | str)
    return Table(Host(start, wishes, offers_games=game is None), is_seeded)


def _start(given: object, seed: Seed | None) -> Match | Deal:
    if isinstance(given, Deal | Match | str):
        start = Match.load(given) if isinstance(given, str) else given
        if seed is not None:
            kind = type(start).__name__.lower()
            raise ValueError(f"This {kind} is already shuffled, so leave out seed={brief(seed)}.")
        return start
    if not (given is None or isinstance(given, Game | type)):
        raise TypeError(
            "play takes a game such as ElevenAndAHalf(), a deal, a match or a saved line, "
            f"not {brief(given)}."
        )
    return Match(GAMES[0]() if given is None else checked_game(given), seed)
