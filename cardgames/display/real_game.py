"""A form for typing in a game with real cards, with the table's odds and hint under it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from traitlets import Dict, Unicode

from cardgames.analysis import advise
from cardgames.analysis.outlook import outlook
from cardgames.display.kept import lesson_name, short_id
from cardgames.display.table import coaching
from cardgames.display.table.felt import DEAL_OVER, YOUR_TURN
from cardgames.display.table.preferences import ANIMALS
from cardgames.display.widget import Json, Widget
from cardgames.engine import Game, View, checked_game
from cardgames.games import GAMES
from cardgames.language import SUIT_NAMES, Text, number

FILES = "panels.js", "real-game.js", "panels.css", "cards.css", "real-game.css"
SEED = 1  # so that the same moves always get the same figures


class Form:
    """The fields of the form, with what is `typed` in them, and any `problem` with the players."""

    def __init__(self, game: Game[Any] | None, typed: Mapping[str, str]) -> None:
        self._typed, self.fields = typed, list[Json]()
        options: dict[str, Any] = {}
        if game is None:
            kinds = {str(kind.title): kind for kind in GAMES}
            game = _made(kinds[self._choice("seats", "game", "Game", kinds)])
            for rule in game.house_rules:
                values = {str(text): value for value, text in rule.values.items()}
                name, usual = f"{game.title} {rule.name}", rule.values[game.options[rule.name]]
                chosen = self._choice("rules", name, str(rule.label), values, str(usual))
                options[rule.name] = values[chosen]
        animals = ", ".join(map(str, ANIMALS[: game.players]))
        names = self._text("seats", "names", "Players: you first, then to your left", animals)
        self.names = [name.strip() for name in names.split(",") if name.strip()]
        self._dealer = self._choice("seats", "dealer", "Dealer", self.names, *self.names[-1:])
        label = "Match scores before this deal, in the same order"
        self._totals = self._text("seats", "totals", label, example="none yet")

        self.problem, seats = "", game.seat_range
        if len({name.casefold() for name in self.names}) < len(self.names):
            self.problem = "Two players have the same name. Add a letter or a number to one."
        elif len(self.names) in seats:
            options["players"] = len(self.names)
        else:
            self.problem = f"Name {seats[0]} to {seats[-1]} players, with commas between the names."
        options = game.options | options
        self._game = game if options == game.options else _made(type(game), **options)
        turns_up = self._game.deal(seed=0).table
        self._table = self._text("story", "table", "Turned up at the deal") if turns_up else ""
        self.hand = self._text("story", "hand", "The cards that you hold now", example="KS QH 10D")
        self.moves = self._text("story", "moves", "Every move since the deal", example="9C 9H draw")

    def follow(self) -> View:
        """The first player's view."""
        where: Json = {"dealer": self.names.index(self._dealer), "names": self.names}
        totals = _read_totals(self._totals, len(self.names))
        return self._game.follow(self.hand, self.moves, self._table, totals=totals, **where)

    def _text(self, group: str, name: str, label: str, usual: str = "", example: str = "") -> str:
        return self._add(group, name, label, self._typed.get(name, usual), example=example)

    def _choice(
        self, group: str, name: str, label: str, options: Iterable[str], usual: str = ""
    ) -> str:
        options, value = list(options), self._typed.get(name, "")
        value = value if value in options else usual or next(iter(options), "")
        return self._add(group, name, label, value, options=options)

    def _add(self, group: str, name: str, label: str, value: str, **more: object) -> str:
        self.fields.append({"group": group, "name": name, "label": label, "value": value, **more})
        return value


def _read_totals(typed: str, players: int) -> list[int] | None:
    numbers = re.findall(r"[^\s,;]+", typed.replace("−", "-"))
    are_whole = all(re.fullmatch(r"[+-]?\d{1,6}", n) for n in numbers)
    if len(numbers) not in (0, players) or not are_whole:
        raise ValueError(f"Give {players} whole numbers as the match scores, one for each player.")
    return [*map(int, numbers)] or None


@lru_cache(maxsize=8)
def _made(kind: Any, **options: Any) -> Game[Any]:
    """A game, cached because making one is slow and the form is read after every key."""
    return kind(**options)  # type: ignore[no-any-return]


class RealGame(Widget):
    """The form. `.view` is the typed position, or None while it has a mistake."""

    files = tuple(f"table/static/{name}" for name in FILES)
    typed: Any = Dict().tag(sync=True, echo_update=False)
    shown: Any = Dict().tag(sync=True)
    start: Any = Dict().tag(sync=True)
    key = Unicode().tag(sync=True)  # of what the browser keeps

    def __init__(self, game: Game[Any] | None, start: dict[str, str]) -> None:
        self.game = game
        self.view: View | None = None
        key = f"real-game/{lesson_name()}/{short_id(repr((game, start)))}"
        super().__init__(start=start, typed=start, key=key)
        self.shown = self._answer(start)
        self.observe(lambda _: setattr(self, "shown", self._answer(self.typed)), "typed")

    def stored_text(self) -> str:
        said = self.shown.get("error") or self.shown["status"]
        hint = self.shown.get("hint", {}).get("reason", "")
        return f"A form for a game with real cards. {said} {hint}".strip()

    def first_state(self) -> dict[str, object]:
        """The fields that a student first meets, for `cardgames check` to compare."""
        return {field["label"]: field["value"] for field in self.shown["fields"]}

    def _answer(self, typed: dict[str, str]) -> Json:
        self.view = None
        shown: Json = {"to": typed, "fields": self.shown.get("fields", [])}
        try:
            form = Form(self.game, typed)
            shown["fields"] = form.fields
            if form.problem:
                return shown | {"error": form.problem}
            if not (form.hand + form.moves).strip():
                return shown | {"status": "Deal the cards, and type your hand."}
            self.view = view = form.follow()
            return shown | _position(view, form.names) | _advice(view, form.names)
        except Exception as error:  # A student's rule can raise anything, and no log is read.
            return shown | {"error": str(error) or repr(error)}


def _position(view: View, names: Sequence[str]) -> Json:
    """Facts to compare with the real table, to check that the moves were typed correctly."""
    facts = [f"Total: {number(view.total)}"] if view.total is not None else []
    facts += [f"Top card: {view.top!r}"] if view.top and view.total is None else []
    facts += [f"Suit named: {SUIT_NAMES[view.named]}"] if view.named and view.total is None else []
    sizes = ", ".join(f"{name} {size}" for name, size in zip(names, view.hand_sizes, strict=True))
    facts += [f"Cards held: {sizes}", *[f"Stock: {view.stock_size}"] * bool(view.stock_size)]
    status = str(DEAL_OVER) if view.turn is None else f"{YOUR_TURN}."
    if view.turn is not None and not view.legal_moves:
        status = f"To play: {names[view.turn]}. The odds appear when it is your turn."
    story = [{"name": names[seat], "move": repr(move)} for seat, move in view.history]
    return {"status": status, "facts": facts, "story": story}


def _advice(view: View, names: Sequence[str]) -> Json:
    if not view.legal_moves:
        return {}
    say = partial(Text.say, names=names)
    if not view.legal_moves[1:] and not view.legal_moves[0].card:
        return {"status": f"{YOUR_TURN}. Your only move: {view.legal_moves[0]!r}."}
    odds = coaching.odds(outlook(view, SEED), say)
    hint = coaching.hint(advise(view, SEED), say)
    return {"hint": hint, "odds": odds if odds["rows"] else None}


def real_game(
    game: Game[Any] | None = None,
    hand: str = "",
    moves: str = "",
    table: str = "",
    *,
    names: Sequence[str] | str | None = None,
) -> RealGame:
    """A form for `game.follow`, filled in with what is given. With no game, it offers a choice."""
    typed = {"hand": hand, "moves": moves, "table": table}
    if names is not None:
        typed["names"] = names if isinstance(names, str) else ", ".join(names)
    for name, text in typed.items():
        if not isinstance(text, str):
            raise TypeError(f"{name} must be one text, as a student would type it: 'KS QH'.")
    return RealGame(None if game is None else checked_game(game), typed)
