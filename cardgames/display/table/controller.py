"""Carries out what the people at a table ask for, and judges a lesson's task there."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from cardgames import checks
from cardgames.analysis import Advice, Review, advise, review
from cardgames.analysis.lineup import ask
from cardgames.display.table import settings
from cardgames.display.table.preferences import HOME_MADE, Preferences
from cardgames.display.table.state import TableState
from cardgames.display.widget import Json
from cardgames.engine import Deal, Game, Match
from cardgames.engine.saved_lines import table_of
from cardgames.games import GAMES
from cardgames.language import Text, verbatim
from cardgames.reading import Seed
from cardgames.student_code import CodeError

Start = Game[Any] | Deal | Match | str | None  # the first argument of `play`
# These requests mean something else one move later, so one from an older frame is dropped.
POSITION_BOUND = ("move", "bot", "reveal")
BOT_NOT_SAVED = Text("A saved line cannot hold a home-made bot. The opponents are now: {level}.")
ONE_NAME = Text("“{name}” is taken as one name. Put commas between names.")
ONLY_LOOKING = Text("This is a replay. Use Forward and Back to step through it.")
DEALT_AGAIN = Text("A hand was on view, so this is a new match. Undo brings back the old one.")


@dataclass(frozen=True)
class Task:
    """Done once `goal` holds after some move. At a position, the student has `within` moves."""

    name: str
    goal: Callable[[Deal], object] | None
    within: int | None

    def __post_init__(self) -> None:
        checks.instance("task", self.name, str, "'make-12'")
        if not (self.goal is None or callable(self.goal)):
            raise TypeError("goal must be a function of the deal, as in lambda deal: deal.is_over.")
        if self.within is not None:
            checks.whole("within", self.within, 1, 1000)

    def outcome(self, state: TableState) -> Literal["done", "failed"] | None:
        """How this try has ended, or None while it is open."""
        deal = state.shown if state.is_replay else state.deal
        steps = deal.steps[0 if state.is_replay else state.moves_given :]
        if self.goal and any(map(self.goal, steps[1:])):
            return "done"
        if state.match or state.is_replay:
            is_finished = state.match.finished if state.match else deal.is_over
            return "done" if is_finished and not self.goal else None
        own_moves = sum(step.turn in state.people for step in steps[:-1])
        allowed = self.within if self.goal else self.within or 1
        bots_have_answered = deal.turn in state.people
        if deal.is_over or (bots_have_answered and allowed and own_moves >= allowed):
            return "failed" if self.goal else "done"
        return None

    def holds_bots(self, state: TableState) -> bool:
        """Whether the last move solved a puzzle. Its position then stays, beside the answer."""
        if state.match or not (self.goal and state.bot_is_due):
            return False
        solved = filter(self.goal, state.deal.steps[state.moves_given + 1 :])
        return next(solved, None) is state.deal


def refusal(error: BaseException) -> Text | None:
    """The message of a `ValueError(Text(…))`, which is a refusal and not a fault."""
    return error.args[0] if error.args and isinstance(error.args[0], Text) else None


def failure(error: BaseException) -> Text:
    """An error as a message on the table. Jupyter would send it to a log that nobody reads."""
    if isinstance(error, CodeError):
        return verbatim(error.with_line())
    said = str(error) if isinstance(error, ValueError | TypeError) else repr(error)
    return refusal(error) or Text("That did not work. {error}")(error=said)


class Controller:
    """Holds a TableState, and the answer to the last request. `given` are options of `play`."""

    def __init__(self, start: Start, seed: Seed | None, given: Json, task: Task | None) -> None:
        self.start, self._seed, self._given, self.task = start, seed, given, task
        self.is_seeded = seed is not None or isinstance(start, Deal | Match | str)
        self._has_fixed_language = "language" in given
        self.state = self._first_state()
        self.is_restored = False
        self._replaced: TableState | None = None
        self.advice: Advice | None = None
        self.mistakes: Review | None = None
        self.request, self.requests = "", 0
        self.message: Text | None = None
        self.error: BaseException | None = None
        self.applied: list[str] | None = None  # the fields that the last request put into force
        self.token = 0
        self._shown = self.state.shown
        self._hide_answers()

    def act(self, action: str, value: Any, token: int) -> None:
        """Does `action`, asked for on the frame `token`. What goes wrong becomes the `message`."""
        self.request, self.requests = action, self.requests + 1
        self.message = self.error = self.applied = None
        if self._shown is not self.state.shown:  # moved on from a cell, or at another table
            self.state.note_unknown_players()
            self._notice_changes()
        if action in POSITION_BOUND and token != self.token:
            return
        try:
            self._do(action, value)
        except (Exception, KeyboardInterrupt) as error:
            self.fail(error)
        self._notice_changes()

    def fail(self, error: BaseException) -> None:
        """Makes `error` the answer to the last request."""
        self.message, self.error = failure(error), None if refusal(error) else error

    @property
    def outcome(self) -> str | None:
        """Whether the task is "done" or "failed". It is None while the task is open."""
        return self.task.outcome(self.state) if self.task else None

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back, or a match that a new one has just replaced."""
        return self.state.can_undo or not (self._replaced is None or self.state.has_begun)

    def _first_state(self) -> TableState:
        start = self.start
        if isinstance(start, str):
            return TableState.load(start, Preferences(), self._given)
        # A table with a menu of games stands alone. Any other has a text that names its players.
        usual = Preferences(english_animals=not (start is None or "language" in self._given))
        if not isinstance(start, Deal | Match):
            start = Match(start or GAMES[0](), self._seed)
        first = (start.turn or 0) if isinstance(start, Deal) else 0
        return TableState(start, usual.updated({"people": 1} | self._given, start.game, first))

    def _prefer(self, **changes: Any) -> None:
        self.state.prefer(replace(self.state.preferences, **changes))

    def _hide_answers(self) -> None:
        """A class should guess before it sees, so on a projector the odds wait to be asked for."""
        if self.state.preferences.projector and self.state.preferences.odds:
            self._prefer(odds=False)

    def _notice_changes(self) -> None:
        if self._shown is not self.state.shown:
            self._shown, self.token, self.advice = self.state.shown, self.token + 1, None
            self._hide_answers()
        if not self.state.shows_turn:
            self.advice = None
        if not (self.state.deal.is_over and self.state.open_seats):
            self.mistakes = None

    def _do(self, action: str, value: Any) -> None:
        state, step = self.state, len(self.state.shown.history)
        match action:
            case "move":
                self._move(value)
            case "bot" | "forward" if state.bot_is_due:
                state.play(ask(state.preferences.bot, state.deal))
            case "back" | "forward":
                state.look(step + (1 if action == "forward" else -1))
            case "look":
                state.look(int(value))
            case "undo" if self.can_undo:
                self._undo()
            case "next":
                state.deal_again()
            case "reveal" | "cover":
                state.revealed = action == "reveal" and state.can_reveal
            case "odds":
                self._prefer(odds=not state.preferences.odds)
            case "hint" if (seat := state.shown.turn) is not None and state.shows_turn:
                self.advice = advise(state.shown.view(seat), opponents=state.opponents(seat))
            case "review" if state.deal.is_over:
                seat = int(value)
                self.mistakes = review(state.deal, seat, opponents=state.opponents(seat))
            case "set" | "people":
                self._set(value if action == "set" else {"people": int(value)})
            case "language":  # chosen at another table
                self._use_language(value)
            case "new" | "start":
                self._start(value or {}, keeps_code=action == "start")
            case "restart":
                self._begin(self._first_state())
                self._prefer(language=state.preferences.language)
                self.is_restored = False
            case "resume":
                self._resume(value["line"])
            case "open":
                self._open(value)

    def _move(self, move: str) -> None:
        state = self.state
        if self.outcome == "failed":
            raise ValueError(Text("This try is over. Press Try again."))
        if not state.can_move:
            raise ValueError(Text("Wait for your turn.") if state.is_live else ONLY_LOOKING)
        if reason := state.deal.why_not(move, state.preferences.language, state.names):
            raise ValueError(verbatim(reason))
        state.play(move)

    def _undo(self) -> None:
        if self.state.can_undo:
            self.state.undo()
        elif self._replaced:
            language = self.state.preferences.language
            self.state, self._replaced = self._replaced, None
            self.state.revealed = False
            self._prefer(language=language)

    def _set(self, answers: Json) -> None:
        state, wanted = self.state, settings.changed_preferences(self.state, answers)
        if len(wanted.people) > len(state.people) == 1 and state.open_seats == state.people:
            self._start(answers, keeps_code=False)
            self._replaced, self.message = self._replaced or state, DEALT_AGAIN
            return
        state.prefer(wanted)
        state.awaits_people &= "people" not in answers
        self._has_fixed_language &= "language" not in answers
        if answers.keys() & {"people", "opponents"}:
            self.advice = None
        self._hide_answers()
        self._confirm(answers)

    def _use_language(self, chosen: str) -> None:
        if not self._has_fixed_language:
            self._prefer(language=chosen)

    def _confirm(self, answers: Json) -> None:
        self.applied, names = [*answers], self.state.preferences.names
        if "names" in answers and len(names) == 1 and " " in names[0]:
            self.message = ONE_NAME(name=names[0])

    def _open(self, browser: Json) -> None:
        """Takes the browser's `usual` language, its kept `line`, and a language `chosen` since."""
        if browser["isNewOwner"]:
            self.state, self._replaced, self.is_restored = self._first_state(), None, False
        if not (isinstance(self.start, str) and table_of(self.start)):
            self._use_language(browser["usual"])
        if browser["line"]:
            self._resume(browser["line"])
            self.is_restored = True
        if browser["chosen"]:
            self._use_language(browser["chosen"])

    def _start(self, answers: Json, keeps_code: bool) -> None:
        if self.state.match:
            self._begin(settings.new_match(self.state, self.state.match, answers, keeps_code))
            self._confirm(answers)

    def _resume(self, line: str) -> None:
        present = self.state.preferences
        fixed: Json = {"language": present.language} if self._has_fixed_language else {}
        # Leaving projector mode would show a hand to the class.
        fixed |= {"projector": True} if present.projector else {}
        self._begin(TableState.load(line, present, fixed, self.state.game))
        self.applied = ["line"]
        level = self.state.preferences.level
        if (table_of(line) or {}).get("opponents") == HOME_MADE != level:
            self.message = BOT_NOT_SAVED(level=settings.LEVEL_NAMES[level])

    def _begin(self, state: TableState) -> None:
        # Kept for Undo, so that a slip of the finger loses no match.
        if self.state.match and self.state.has_begun:
            self._replaced = self.state
        self.state, self.mistakes = state, None
