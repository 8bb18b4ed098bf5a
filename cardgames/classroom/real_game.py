"""A form for typing in a game with real cards, with the table's odds and hint under it."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from cardgames.analysis import advise
from cardgames.analysis.outlook import outlook
from cardgames.classroom.forms import Fields, Form, game_of
from cardgames.display.host import lesson_name, short_id
from cardgames.display.table import coaching
from cardgames.display.table.felt import DEAL_OVER, YOUR_TURN
from cardgames.display.table.preferences import ANIMALS
from cardgames.display.widget import Json
from cardgames.engine import Game, View, checked_game
from cardgames.language import SUIT_NAMES, Text, number

PANELS = "../display/table/static/panels"
SEED = 1  # so that the same moves always get the same figures


class RealGame(Form):
    """The form. `.view` is the typed position, or None while it has a mistake."""

    files = f"{PANELS}.js", f"{PANELS}.css", "real-game.js", "real-game.css"

    def __init__(self, game: Game[Any] | None, start: dict[str, str]) -> None:
        key = f"real-game/{lesson_name()}/{short_id(repr((game, start)))}"
        super().__init__(start=start, key=key)
        self.game = game
        self._first = first = self.reply(start)
        said = first.get("problem") or first["status"]
        hint = first.get("hint", {}).get("reason", "")
        self.text = f"A form for a game with real cards. {said} {hint}".strip()

    def first_state(self) -> dict[str, object]:
        """The fields that a student first meets, for `cardgames check` to compare."""
        return {field["label"]: field["value"] for field in self._first["fields"]}

    def made_from(self, fields: Fields) -> Json:
        self.view: View | None = None
        game = self.game or fields.game("players")
        animals = ", ".join(map(str, ANIMALS[: game.players]))
        listed = fields.text("names", "Players: you first, then to your left", animals)
        names = [name.strip() for name in listed.split(",") if name.strip()]
        dealer = fields.menu("dealer", "Dealer", {one: one for one in names}, "".join(names[-1:]))
        label = "Match scores before this deal, in the same order"
        totals = fields.text("totals", label, placeholder="none yet")
        if len(names) in (seats := game.seat_range) and len(names) != game.players:
            game = game_of(type(game), **game.options | {"players": len(names)})
        story = partial(fields.text, group="story")
        table = story("table", "Turned up at the deal") if game.deal(seed=0).table else ""
        hand = story("hand", "The cards that you hold now", placeholder="KS QH 10D")
        moves = story("moves", "Every move since the deal", placeholder="9C 9H draw", rows="4")

        if len({name.casefold() for name in names}) < len(names):
            raise ValueError("Two players have the same name. Add a letter or a number to one.")
        if len(names) not in seats:
            raise ValueError(f"Name {seats[0]} to {seats[-1]} players, with commas between names.")
        if not (hand or moves):
            return {"status": "Deal the cards, and type your hand."}
        where = {"dealer": names.index(dealer), "totals": _read_totals(totals, len(names))}
        self.view = view = game.follow(hand, moves, table, names=names, **where)
        return _position(view, names) | _advice(view, tuple(names))


def _read_totals(typed: str, players: int) -> list[int] | None:
    numbers = re.findall(r"[^\s,;]+", typed.replace("−", "-"))
    are_whole = all(re.fullmatch(r"[+-]?\d{1,6}", n) for n in numbers)
    if len(numbers) not in (0, players) or not are_whole:
        raise ValueError(f"Give {players} whole numbers as the match scores, one for each player.")
    return [*map(int, numbers)] or None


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


@lru_cache(maxsize=1)  # The browser first asks about the position that the form was made with.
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
