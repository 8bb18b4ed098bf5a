"""Eleven and a Half in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from cardgames.cards import JOKER, SUITS, Card, Cards, Move
from cardgames.engine import Deal, Layout, Moves, Narrator, Position, Step, rules, words
from cardgames.engine.narrator import Meter, RuleNumbers, Scene
from cardgames.games.tables import NO_SUIT, TOTALS, TWELVE, of_suit
from cardgames.language import SUIT_NAMES, Seat, Text, joined

if TYPE_CHECKING:
    from cardgames.games.eleven import ElevenAndAHalf, Trumps  # noqa: F401

TOO_HIGH = Text("{card} would take the total from {total} to {after}, above 12.", rule="E3")
TAKE_TOO_SOON = Text("A player takes the trick only when everyone in a row has drawn.", rule="E6")
MUST_TAKE = Text("Everyone has drawn and still no card fits: take the trick.", rule="E6")
STOCK_IS_EMPTY = Text("No card fits and the stock is empty, so the player must pass.", rule="E7")
TRUMPS_ARE = Text("Trumps are {suit}: they cost double.")
TAKES = Text(
    "{seat} takes the trick, worth {n} point.",
    "{seat} takes the trick, worth {n} points.",
    rule="E4",
)
ALL_STUCK = Text("Everyone has drawn, and {seat} still has no card that fits.", rule="E6")
NOTHING_TO_DRAW = Text("{seat} has no card that fits and nothing to draw.", rule="E7")
PASSES = Text("{seat} passes.", rule="E8")
TO_NAME = Text("The last card was a joker, so {seat} names trumps.", rule="E14")
TRICK_COSTS = Text("Trick: {n} point", "Trick: {n} points")
TRUMPS_AGAIN = Text("Trumps count a second time")
AIM = Text("Add cards to a shared total and try not to make 12: tricks cost penalty points.")
ADDS = Text("In turn, play one card and say the new total. Cards add: {values}.")
SETS = Text("{cards}: makes the total {total}, whatever it was.")
FITS = Text(
    "A card fits if it keeps the total at 12 or below. If you have a card that fits, you must "
    "play one, even if it makes 12."
)
COSTS = Text("Only the cards in your tricks count. Penalty points: {values}.")
TRUMPS_FIRST = Text(
    "Before play, turn up the top card of the stock. It shows trumps, and starts the first trick "
    "and its total."
)
TRUMPS_LAST = Text("The last card played in the deal shows trumps.")
LAST_JOKER_NAMES = Text("If it is a joker, its player names trumps without looking at any trick.")
JOKER_NO_TRUMPS = Text("If it is a joker, there are no trumps.")
DOUBLE = Text("Trumps cost double, and change nothing else.")
SHORT = Text(
    "A match of Eleven and a Half is often over after one deal. For a longer one, raise the target."
)


class ElevenNarrator(Narrator["ElevenAndAHalf"]):
    """The rules E1-E14, put into words."""

    cites = RuleNumbers(turn="E3", choice="E2", end="E7", match="E11", turn_up="E13")
    option_labels: ClassVar = {
        "jokers": Text("Jokers"),
        "trumps": Text("Trumps"),
        "joker_names_trumps": Text("A last joker names trumps"),
        "ace_penalty": Text("An ace costs"),
    }
    value_labels: ClassVar = {
        None: Text("none"),
        "first": Text("first card"),
        "last": Text("last card"),
    }

    def match_note(self) -> Text | None:
        return SHORT if self.game.target == 123 else None

    def facts(self, state: Trumps) -> dict[str, list[Any]]:
        suits = (*SUITS, None)
        return {
            "total": [TOTALS[halves] for halves in state.halves.tolist()],
            "named": [suits[suit] for suit in self.game.known_trumps(state).tolist()],
        }

    def counts(self, before: Trumps, move: Moves, after: Trumps) -> dict[str, NDArray[Any]]:
        made = self.game.tables.halves_after[before.halves, move]
        tricks = (made == TWELVE) | (move == "take")
        return {"before": before.halves / 2, "total": made / 2, "tricks": tricks}

    def scene(self, state: Trumps) -> Scene:
        notes = [TRICK_COSTS(n=self.trick_cost(state, Move("pass")))]
        if trumps := self.facts(state)["named"][0]:
            notes.append(Text("Trumps: {suit}")(suit=SUIT_NAMES[trumps]))
        elif self.game.trumps == "last" and not state.over[0]:
            notes.append(Text("The last card will show trumps"))
        if state.turns_left[0] and not (state.over[0] or self.is_naming(state)):
            notes.append(Text("Last round"))
        return Scene(Meter(self._total(state), 12), tuple(notes))

    def trick_cost(self, state: Trumps, move: Move) -> int:
        """What the trick costs with `move` in it, as far as trumps are known."""
        self.game.add_to_trick(state := state.copy(), self._as_moves(move))
        if self.game.trumps:
            state.trick += of_suit(state.trick_by_suit, self.game.known_trumps(state))
        return int(state.trick[0])

    def is_naming(self, state: Trumps) -> bool:
        """E14: whether play has stopped for a last joker's player to name trumps."""
        return self.game.jokers_name and bool(state.naming[0])

    def read_position(self, state: Trumps, cards: Layout, typed: Position) -> None:
        """Add up the cards on the table, and find trumps."""
        for card in typed.cards:
            if reason := rules.refusal(self.game.refusal, card, self._total(state)):
                raise ValueError(f"These cards cannot all be on the table: {reason}")
            self.game.add_to_trick(state, self._as_moves(card))
            if state.halves[0] == TWELVE:
                raise ValueError(
                    f"{card!r} makes 12, which takes the trick (E4). List only the cards on the "
                    "table now, and those of earlier tricks in gone=."
                )
        if typed.total is not None:
            halves = rules.in_units(typed.total, 0, 12, per_unit=2)
            if halves is None or halves == TWELVE:
                raise ValueError(f"total must be 0 to 11.5, in halves, not {typed.total!r}.")
            if typed.table and halves != state.halves[0]:
                made = self._total(state)
                raise ValueError(f"The cards on the table make {made}, not {typed.total}.")
            state.halves[0] = halves
        played = self.game.numbering.numbers(typed.face_up)
        if typed.named and self.game.trumps != "first":
            raise ValueError('named= gives trumps, which are known early only with trumps="first".')
        if typed.named:
            state.trumps[0] = SUITS.index(typed.named)
        elif self.game.trumps and len(played):
            shows_trumps = played[0 if self.game.trumps == "first" else -1]
            state.trumps[0] = self.game.tables.suit[shows_trumps]
        elif self.game.trumps == "first":
            raise ValueError("Say what trumps are, as in named='H', or list their card in table=.")

    def tell_start(self, state: Trumps, table: Cards) -> Iterator[Text]:
        for card in table:
            yield words.TURNS_UP(card=card, total=self._total(state)).under("E13")
            yield self._tell_trumps(state)

    def tell(self, step: Step) -> Iterator[Text]:
        seat, move, before, after = step.seat, step.move, step.before, step.after
        cost = self.trick_cost(before, move)
        stopped = after.over[0] or self.is_naming(after)
        last_round_begins = after.turns_left[0] and not (before.turns_left[0] or move.named)
        if move.card:
            total = self.game.total_after(move.card, self._total(before))
            rule = "E12" if move.card == JOKER else "E2"
            yield words.PLAYS_TO(seat=seat, card=move.card, total=total).under(rule)
            if total == 12:
                yield TAKES(seat=seat, n=cost)
            if last_round_begins:
                yield Text("That was the last card in the hand.", rule="E7")
            if total == 12 and stopped:
                yield Text("Play stops at once.", rule="E9")
        elif move == "draw":
            yield Text("{seat} has no card that fits and draws one.", rule="E5")(seat=seat)
        elif move == "take":
            yield ALL_STUCK(seat=seat)
            yield TAKES(seat=seat, n=cost).under("E6")
        elif move == "pass":
            yield (NOTHING_TO_DRAW if last_round_begins else PASSES)(seat=seat)
        if last_round_begins and not stopped:
            yield Text("Each other player may now play one card or pass.", rule="E8")
        if self.is_naming(after):
            yield TO_NAME(seat=Seat(after.turn.item()))
        elif after.over[0] and self.game.trumps == "last":
            yield self._tell_trumps(after)

    def objection(self, state: Trumps, move: Move, legal: tuple[Move, ...]) -> Text | None:
        if self.is_naming(state):
            return Text("Play has stopped. The joker's player must now name trumps.", rule="E14")
        if move.card:
            return rules.refusal(self.game.refusal, move.card, self._total(state))
        if move.named:
            return Text("Trumps are named only after play stops on a joker.", rule="E14")
        if state.turns_left[0]:
            return Text("In the last round a player may only play a card or pass.", rule="E8")
        if legal[0].card:
            return words.MUST_PLAY(moves=legal).under("E3")
        if move == "take":
            return TAKE_TOO_SOON
        forced = {"take": MUST_TAKE, "pass": STOCK_IS_EMPTY}
        return forced.get(legal[0], words.MUST_DRAW.under("E5"))

    def _tell_trumps(self, state: Trumps) -> Text:
        if state.trumps[0] == NO_SUIT:
            return Text("There are no trumps.").under(self._trumps_rule)
        return TRUMPS_ARE(suit=SUIT_NAMES[SUITS[state.trumps[0]]]).under(self._trumps_rule)

    def label_step(self, step: Step, number: int) -> tuple[Text, Cards]:
        return Text("Trick {number}", rule="E10")(number=number), step.trick

    def label_part(self, part: str, deal: Deal, seat: int) -> tuple[Text, Cards]:
        if part != "trumps":
            return super().label_part(part, deal, seat)
        steps, suit = (point.last_step for point in deal.steps), deal.view(seat).named
        taken = (card for step in steps if step and step.points[seat] for card in step.trick)
        return TRUMPS_AGAIN.under(self._trumps_rule), Cards(c for c in taken if c.suit == suit)

    def sheet_lines(self) -> Iterator[Text]:
        game, cards = self.game, self.game.numbering.of_card
        adding = [card for card in cards if card != JOKER]
        yield AIM
        yield joined(*words.dealing(game), words.STOCK, words.LEFT_LEADS).under("E1")
        change = self.change("total_after", product(adding, TOTALS), _total_in_words)
        yield joined(ADDS(values=words.value_list(adding, game.value)), change).under("E2")
        change = self.change("refusal", product(cards, TOTALS), words.fit_in_words)
        yield joined(FITS, change).under("E3")
        yield Text(
            "Make exactly 12 and you take the trick: all the cards on the table. You then start "
            "again from 0."
        ).under("E4")
        yield Text("If no card fits, draw one. You may not play it in this turn.").under("E5")
        yield Text(
            "If everyone in a row has drawn and the first of them still has no card that fits, "
            "that player takes the trick without drawing. The next player starts from 0."
        ).under("E6")
        yield Text(
            "The last round begins when someone plays their last card, or must draw from an "
            "empty stock."
        ).under("E7")
        yield Text(
            "In the last round each other player may play one card that fits, or pass. Nobody "
            "draws."
        ).under("E8")
        yield Text(
            "If a player's last card, or a card in the last round, makes 12, it takes the trick "
            "and play stops at once."
        ).under("E9")
        yield COSTS(values=words.value_list(cards, game.penalty)).under("E10")
        yield joined(*self.dealer_lines(), *self.match_lines()).under("E11")
        last_joker = None
        if JOKER in cards:
            change = self.change("total_after", product([JOKER], TOTALS), _total_in_words)
            yield joined(SETS(cards=words.named(game, [JOKER]), total=11.5), change).under("E12")
            last_joker = LAST_JOKER_NAMES if game.jokers_name else JOKER_NO_TRUMPS
        if game.trumps:
            shown = TRUMPS_FIRST if game.trumps == "first" else TRUMPS_LAST
            yield joined(shown, last_joker, DOUBLE).under(self._trumps_rule)

    def _total(self, state: Trumps) -> float:
        return TOTALS[state.halves[0]]  # type: ignore[no-any-return]

    def _as_moves(self, code: str) -> Moves:
        return self.game.numbering.made(np.array([self.game.numbering.of_move[code]]))

    @property
    def _trumps_rule(self) -> str:
        return "E13" if self.game.trumps == "first" else "E14"


def _total_in_words(after: float, card: Card, total: float) -> Text:
    return Text("{card} on {total} makes {after}.")(card=card, total=total, after=after)
