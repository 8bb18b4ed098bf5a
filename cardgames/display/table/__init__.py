"""The clickable card table: `play`, and the widget that it returns."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from reprlib import repr as brief
from typing import Any
from uuid import uuid4
from zlib import crc32

from traitlets import Dict, Unicode

from cardgames.analysis import Bot
from cardgames.cards import pack
from cardgames.display import faces, pictures
from cardgames.display.marks import Picture
from cardgames.display.table import coaching, frames
from cardgames.display.table.controller import Controller, Start, Task, failure
from cardgames.display.widget import Widget
from cardgames.engine import Deal, Game, View
from cardgames.engine.match import Match, saved_name
from cardgames.games import GAMES
from cardgames.reading import Seed

SCRIPTS = "cards.js", "felt.js", "panels.js", "motion.js", "memory.js", "table.js"
STYLES = "panels.css", "cards.css", "felt.css", "projector.css"


def _faces() -> str:
    described = {
        "box": f"0 0 {faces.WIDTH} {faces.HEIGHT}",
        "outlines": {
            name: [round(side, 3) for point in points for side in point]
            for name, points in faces.OUTLINES.items()
        },
        "cards": {card: faces.face(card) for card in pack(jokers=1)},
    }
    return f"const FACES = {json.dumps(described, separators=(',', ':'))};\n"


class Table(Widget):
    """A card table. It passes clicks to its Controller, and frames to the browser."""

    files = tuple(f"static/{name}" for name in SCRIPTS + STYLES)
    page = Dict().tag(sync=True)
    frame = Dict().tag(sync=True)
    odds = Dict().tag(sync=True)
    match_key = Unicode(allow_none=True).tag(sync=True)  # of the match that the browser keeps
    python_id = Unicode(uuid4().hex).tag(sync=True)  # tells the browser that Python has restarted

    def __init__(self, controller: Controller, match_key: str | None) -> None:
        self.controller = controller
        page, frame = frames.page(controller), frames.frame(controller)
        super().__init__(page=page, frame=frame, match_key=match_key)
        self.on_msg(lambda _, request, __: self._answer(**request))

    @property
    def deal(self) -> Deal:
        """The deal on the table."""
        return self.controller.state.deal

    @property
    def match(self) -> Match | None:
        """The match, or None at a prepared position."""
        return self.controller.state.match

    def save(self) -> str:
        """The line that Save shows: the match, and who plays it and how. `play` opens it."""
        return self.controller.state.save()

    def _answer(self, action: str, value: Any, token: int) -> None:
        if action == "work out odds":
            return self._work_out_odds()
        controller = self.controller
        before = controller.state, controller.state.preferences
        controller.act(action, value, token)
        with self.hold_sync():
            try:
                frame = frames.frame(controller)
                if before != (controller.state, controller.state.preferences):
                    self.page = frames.page(controller)
            except (Exception, KeyboardInterrupt) as error:  # a student's rule can raise anywhere
                controller.fail(error)
                frame = self.frame | frames.reply(controller) | {"wait": None}
            self.frame = frame

    def _work_out_odds(self) -> None:
        state, key = self.controller.state, (self.frame["odds"] or {}).get("key")
        if key in (None, self.odds.get("key")) or coaching.odds_note(state):
            return
        try:
            self.odds = coaching.table_odds(state) | {"key": key}
        except (Exception, KeyboardInterrupt) as error:  # The game can go on without its odds.
            self.odds = {"rows": [], "note": state.say(failure(error)), "key": key}

    def __repr__(self) -> str:
        # Without a seed the cards differ on every run, so only the game is left in the notebook.
        deal, own = self.controller.state.shown, self._own_view()
        if not self.controller.is_seeded:
            return f"Card table of {deal.game!r}"
        return f"Card table of {deal.game!r}: {own!r}" if own else f"Card table: {deal!r}"

    def stored_picture(self) -> Picture:
        state = self.controller.state
        if not self.controller.is_seeded:
            return pictures.game_picture(state.game)
        names = replace(state.preferences, language="en").seat_names(state.game.players)
        caption = "This is a picture. Run the cell to play."
        return pictures.table_picture(state.shown, self._own_view(), names, caption)

    def first_state(self) -> dict[str, object]:
        """What a student first meets, for `cardgames check` to compare."""
        task, frame = self.controller.task, self.frame
        met: dict[str, object] = {"task": task and task.name, "seats": self.controller.state.names}
        if self.controller.is_seeded:
            met["prompt"], met["cards"] = frame["prompt"], list(frame["moves"] or ())
            met["buttons"] = [action["label"] for action in frame["actions"]]
        return met

    def try_controls(self) -> None:
        """Asks for the odds, a move and its answer, and raises what the table would only show."""
        state = self.controller.state
        if not coaching.odds_note(state):
            coaching.table_odds(state)
        move = state.deal.legal_moves[0] if state.can_move else None
        for action in ("move" if move else "forward", "forward", "undo"):
            self._answer(action, move, self.controller.token)
            if self.controller.error:
                raise self.controller.error

    def _own_view(self) -> View | None:
        state, near = self.controller.state, self.controller.state.near
        return state.shown.view(near) if near is not None and near in state.open_seats else None


Table._esm = _faces() + Table._esm


def play(
    game: Start = None,
    seed: Seed | None = None,
    *,
    people: int | Sequence[int] | None = None,
    opponents: str | Bot | None = None,
    names: Sequence[str] | str | None = None,
    language: str | None = None,
    odds: bool | None = None,
    projector: bool | None = None,
    pace: str | None = None,
    task: str | None = None,
    goal: Callable[[Deal], object] | None = None,
    within: int | None = None,
) -> Table:
    """A table for a game, a prepared deal, a match or a saved line; with none, a choice of game.

    `people` is how many play at this screen (one), or their seats. The other seats go to
    `opponents`: "easy", "medium" (the default), "hard" or a bot of your own. What you leave out
    comes from the saved line, if there is one.

    A lesson names its `task`, which is done once `goal(deal)` is true, `within` so many moves.
    """
    if isinstance(game, Deal | Match | str):
        if seed is not None:
            raise ValueError(f"These cards are already shuffled, so leave out seed={seed!r}.")
    elif not (game is None or isinstance(game, Game | type)):
        raise TypeError(f"play takes a game, a deal, a match or a saved line, not {brief(game)}.")
    if task is None and not (goal is None and within is None):
        raise ValueError('goal= and within= need a name for the task, as in task="make-12".')
    if within is not None and (not isinstance(game, Deal) or game.is_over):
        raise ValueError("within= counts moves from a position, such as game.position(...).")
    options = {"people": people, "opponents": opponents, "names": names, "language": language}
    options |= {"odds": odds, "projector": projector, "pace": pace}
    given = {name: value for name, value in options.items() if value is not None}
    controller = Controller(game, seed, given, None if task is None else Task(task, goal, within))
    # A Match belongs to the notebook's code, so the browser must not put another in its place.
    if isinstance(game, Deal | Match):
        return Table(controller, match_key=None)
    call = [game, seed, task, controller.state.preferences.saved()]
    if type(controller.state.game) not in GAMES:  # New rules must not take up an old match.
        call.append(saved_name(controller.state.game))
    return Table(controller, match_key=f"match/{crc32(repr(tuple(call)).encode()):08x}")
