"""What is said and shown about a game. The defaults work for any game."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from inspect import isfunction
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.cards import Card, Cards, Move
from cardgames.engine import rules, words
from cardgames.language import Seat, Text, joined, verbatim

if TYPE_CHECKING:
    from cardgames.engine.deal import Deal, Position, Step
    from cardgames.engine.game import Game
    from cardgames.engine.layout import Layout
    from cardgames.engine.numbering import Moves


G = TypeVar("G", bound="Game[Any]")


class Meter(NamedTuple):
    """A total on its way to `limit`. It is shown as a gauge, or as a track if it has `marks`."""

    total: float
    limit: int
    marks: tuple[int, ...] = ()


class InForce(NamedTuple):
    """The suit that the next card must have, and the rank that would do instead."""

    suit: str
    rank: str | None = None


class Scene(NamedTuple):
    """The middle of the table. `notes` are short facts, such as trumps or a duty to cover."""

    focus: Meter | InForce | None
    notes: tuple[Text, ...] = ()
    has_stock: bool = True


class Option(NamedTuple):
    """A house rule: the keyword `name`, its `label`, and the `values` that a control offers."""

    name: str
    label: Text
    values: dict[Any, Text]


class ScoreLine(NamedTuple):
    """One step in working out a seat's score: what it is for, its cards and its points."""

    label: Text
    cards: tuple[Card, ...]
    points: int


class RuleNumbers(NamedTuple):
    """The rules that the shared sentences cite."""

    turn: str | None = None
    choice: str | None = None
    end: str | None = None
    match: str | None = None
    turn_up: str | None = None


class Narrator(Generic[G]):
    """Puts a game into words, from its public state. Any `state.total` is announced."""

    cites = RuleNumbers()
    next_dealer_line = Text("The deal passes to the left.")
    option_labels: ClassVar[dict[str, Text]] = {}  # of the options that the table offers
    value_labels: ClassVar[dict[object, Text]] = {}  # of their values, apart from numbers

    def __init__(self, game: G) -> None:
        self.game = game

    def house_rules(self) -> tuple[Option, ...]:
        """The options that the table offers, each with the values that its annotation allows."""
        allowed = checks.allowed_values(type(self.game))
        return tuple(
            Option(name, label, {value: self._label(value) for value in allowed[name]})
            for name, label in self.option_labels.items()
            if name in allowed
        )

    def _label(self, value: object) -> Text:
        if isinstance(value, bool):
            return Text("yes") if value else Text("no")
        return self.value_labels.get(value) or verbatim(value)

    def match_note(self) -> Text | None:
        """What to know before starting a match."""
        return None

    def facts(self, state: Any) -> dict[str, list[Any]]:
        """A view's `total`, `top`, `named` and `direction`, as far as the game has them."""
        return {"total": state.total.tolist()} if hasattr(state, "total") else {}

    def counts(self, before: Any, move: Moves, after: Any) -> dict[str, NDArray[Any]]:
        """The game's own columns of a simulation's trace, for one move of every deal."""
        if not hasattr(before, "total"):
            return {}
        return {"before": before.total.astype(np.int32), "total": after.total.astype(np.int32)}

    def scene(self, state: Any) -> Scene:
        """What the middle of the table shows."""
        total, finish = self.facts(state).get("total"), getattr(self.game, "finish", None)
        meter = Meter(total[0], finish) if total and finish else None
        notes = (Text("Total: {total}")(total=total[0]),) if total and not finish else ()
        return Scene(meter, notes, has_stock="draw" in self.game.actions)

    def read_position(self, state: Any, cards: Layout, typed: Position) -> None:
        """Make one new `state` agree with a typed position, or raise ValueError."""
        if typed.named:
            raise ValueError(f"{self.game.title} has no named suit. Leave named= out.")
        if hasattr(state, "total") and (typed.face_up or typed.total is not None):
            state.total[0] = checks.whole("total", typed.total, -(10**6), 10**6)
        elif typed.total is not None:
            raise ValueError(f"{self.game.title} has no running total. Leave total= out.")

    # Commentary

    def tell_start(self, state: Any, table: Cards) -> Iterable[Text]:
        """The commentary on what the game's `start` did."""
        return ()

    def tell(self, step: Step) -> Iterable[Text]:
        """The commentary on one move."""
        seat, total = step.seat, self.facts(step.after).get("total", [None])[0]
        if step.move.card:
            said = words.PLAYS if total is None else words.PLAYS_TO
        else:
            said = words.DRAWS if step.move == "draw" else Text("{seat} chooses: {card}.")
        yield said(seat=seat, card=step.move, total=total).under(self.cites.turn)
        yield from self.tell_points(step)

    def tell_points(self, step: Step) -> Iterator[Text]:
        """The points that a move gave or cost."""
        for seat, points in enumerate(step.points):
            if points:
                yield (words.GAINS if points > 0 else words.LOSES)(seat=Seat(seat), n=abs(points))

    def objection(self, state: Any, move: Move, legal: tuple[Move, ...]) -> Text | None:
        """Why a held card, or an action, is not among the `legal` moves."""
        return None

    # The score, line by line. The points come from the game, and only their labels from here.

    def score_lines(self, deal: Deal, seat: int) -> Iterator[ScoreLine]:
        """The lines that add up to a seat's score in a finished deal."""
        steps = (point.last_step for point in deal.steps)
        for number, step in enumerate((s for s in steps if s and s.points[seat]), start=1):
            yield ScoreLine(*self.label_step(step, number), step.points[seat])
        for part, points in deal.final_points.items():
            label, cards = self.label_part(part, deal, seat)
            if points[seat] or (cards and part == "hand"):
                yield ScoreLine(label, cards, points[seat])

    def label_step(self, step: Step, number: int) -> tuple[Text, Cards]:
        """The label and the cards for the `number`th move that scored for a seat."""
        return verbatim(step.move), step.card

    def label_part(self, part: str, deal: Deal, seat: int) -> tuple[Text, Cards]:
        """The label and the cards for one part of the game's `final_points`."""
        if part == "hand":
            return Text("Left in hand"), deal.hands[seat]
        return verbatim(part), Cards()

    # The rule sheet

    def rule_sheet(self) -> tuple[Text, ...]:
        """The aim, then the paragraphs by number. One without a number follows the one before."""
        aim, *lines = self.sheet_lines()
        if type(self).sheet_lines is not Narrator.sheet_lines:  # it states the standard turn order
            standard = rules.standard_game(type(self.game))
            told = (*self.game.card_rules, *rules.MATCH_RULES, "rule_sheet")
            names = (name for name in self._own_functions() if name not in told)
            lines += (self.own_rule(name) for name in names if hasattr(standard, name))
        series: dict[str, int] = {}
        places = [(-1, 0)]
        for line in lines:
            cited = re.fullmatch(r"(\D*)(\d+)", line.rule or "")
            place = cited and (series.setdefault(cited[1], len(series)), int(cited[2]))
            places.append(place or places[-1])
        return aim, *(lines[n] for n in sorted(range(len(lines)), key=places[1:].__getitem__))

    def sheet_lines(self) -> Iterator[Text]:
        """The aim and the paragraphs. By default, the docstrings of the game and its functions."""
        game = self.game
        yield words.docstring(type(game)) or game.title
        yield joined(*words.dealing(game))
        yield from filter(None, map(words.docstring, self._own_functions().values()))
        yield joined(*self.match_lines(), *self.dealer_lines())

    def dealer_lines(self) -> Iterator[Text]:
        """Who deals first, and who deals next unless a student's own rule says that."""
        if self.game.dealer_by_lot:
            yield Text("Draw lots for the first dealer.")
        if not rules.overrides(self.game, "next_dealer"):
            yield self.next_dealer_line

    def match_lines(self) -> Iterator[Text]:
        """What becomes of totals, when the match ends, and who wins it."""
        game, totals = self.game, rules.usual_totals(self.game.target)
        yield from self.total_lines()
        ending = [total for total in totals if rules.truth(game.ends_match, total)]
        lowest = min(ending, default=0)
        if ending and lowest - 1 in totals and ending == totals[totals.index(lowest) :]:
            is_limit = lowest == game.target + 1 and not game.highest_wins
            yield words.ENDS_ABOVE(target=game.target) if is_limit else words.ENDS_AT(n=lowest)
        else:
            yield self.own_rule("ends_match")
        yield words.HIGHEST_WINS if game.highest_wins else words.LOWEST_WINS

    def total_lines(self) -> Iterator[Text]:
        """What `new_total` does to match totals."""
        after = {t: rules.new_total(self.game, t) for t in rules.usual_totals(self.game.target)}
        changes = {total: new for total, new in after.items() if new != total}
        if all(new == 0 for total, new in after.items() if total < 0):
            changes = {total: new for total, new in changes.items() if total >= 0}
            yield Text("After each deal, a match score below zero becomes zero.")
        if len(changes) > 4:
            yield self.own_rule("new_total")
        else:
            yield from (words.SCORE_BECOMES(before=t, after=new) for t, new in changes.items())

    def own_rule(self, name: str) -> Text:
        """A line that names a student's function, followed by its docstring."""
        about = map(words.docstring, rules.overrides(self.game, name))
        return joined(words.OWN(function=f"{name}()"), *about)

    def change(
        self, name: str, questions: Iterable[tuple[Any, ...]], in_words: Callable[..., Text]
    ) -> Text | None:
        """The note beside a standard rule, if the function `name` changes any of these answers.

        The note is the student's docstring, or else three answers as `in_words(answer, *question)`.
        """
        game = self.game
        if not (about := [*map(words.docstring, rules.overrides(game, name))]):
            return None
        own, standard = getattr(game, name), getattr(rules.standard_game(type(game)), name)
        said = ((in_words(own(*q), *q), in_words(standard(game, *q), *q)) for q in questions)
        if not (changed := [new for new, old in said if new != old]):
            return None
        if all(about):
            return Text("Changed in this game: {change}")(change=joined(*about))
        examples = changed[:: len(changed) // 3 or 1][:3]
        return words.FOR_EXAMPLE(change=joined(*examples, *about))

    def _own_functions(self) -> dict[str, Any]:
        classes = reversed(rules.own_classes(type(self.game)))
        members = {name: member for kind in classes for name, member in vars(kind).items()}
        return {name: f for name, f in members.items() if isfunction(f) and name[0] != "_"}
