"""Eleven and a Half as people see it: commentary, refusals, the gauge and the score."""

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

from cardgames.cards import JOKER, MOST_JOKERS, SUITS, Cards, Move
from cardgames.engine import bits, tabulate
from cardgames.engine import words as common
from cardgames.engine.deal import Deal, Step
from cardgames.engine.packs import Heaps
from cardgames.engine.rows import Ints
from cardgames.engine.scene import Meter, Option, Scene, ScoreLine
from cardgames.games.eleven import words
from cardgames.games.eleven.rules import NAMINGS, Rules, Tricks
from cardgames.games.eleven.tables import FULL, LIMIT, NO_SUIT, TOTALS
from cardgames.language import SUIT_NAMES, Seat, Text


class Telling(Rules):
    """The rules, put into words."""

    @property
    def house_rules(self) -> tuple[Option, ...]:
        return (
            Option.of_numbers("jokers", words.JOKERS, range(MOST_JOKERS + 1)),
            Option("trumps", words.TRUMPS, {**words.TRUMP_CHOICES}),
            Option.yes_or_no("joker_names_trumps", words.JOKER_NAMES),
            Option.of_numbers("ace_penalty", words.ACE_COSTS, (1, 20)),
        )

    def facts(self, state: Tricks) -> dict[str, list[Any]]:
        suits = (*SUITS, None)
        return {
            "total": [TOTALS[halves] for halves in state.halves.tolist()],
            "named": [suits[suit] for suit in self.known_trumps(state).tolist()],
        }

    def counts(self, before: Tricks, move: Ints, after: Tricks) -> dict[str, NDArray[Any]]:
        made = self.tables.after[before.halves * bits.WIDTH + move]
        return {
            "before": before.halves / 2,
            "total": made / 2,
            "tricks": (made == FULL) | (move == self.tables.take),
        }

    def pile_size(self, state: Tricks, face_up: Heaps) -> NDArray[Any]:
        return state.pile

    def scene(self, state: Tricks) -> Scene:
        trumps = self.known_trumps(state)
        notes = [words.TRICK_COSTS(n=self.penalties(state.trick, trumps).item())]
        if trumps[0] != NO_SUIT:
            notes.append(words.TRUMPS_NOTE(suit=SUIT_NAMES[SUITS[trumps[0]]]))
        elif self.trumps == "last" and not state.over[0]:
            notes.append(words.TRUMPS_LATER)
        if state.turns_left[0] and not (state.over[0] or state.naming[0]):
            notes.append(words.LAST_ROUND)
        return Scene(Meter(self._total(state), LIMIT), tuple(notes))

    def tell_start(self, state: Tricks, table: Cards) -> Iterator[Text]:
        for card in table:
            yield common.TURNS_UP(card=card, total=self._total(state)).under("E13")
            yield self._tell_trumps(state)

    def tell(self, step: Step) -> Iterator[Text]:
        seat, move, before, after = step[:4]
        taken = (after.taken - before.taken)[:, seat.number]
        cost = self.penalties(taken, self.known_trumps(before)).item()
        stopped = after.over[0] or after.naming[0]
        last_round_begins = (
            after.turns_left[0] and not before.turns_left[0] and not before.naming[0]
        )
        if move.card:
            total = self.total_after(move.card, self._total(before))
            rule = "E12" if move.card == JOKER else "E2"
            yield common.PLAYS_TO(seat=seat, card=move.card, total=total).under(rule)
            if total == LIMIT:
                yield words.TAKES(seat=seat, n=cost)
            if last_round_begins:
                yield words.GOES_OUT
            if total == LIMIT and stopped:
                yield words.STOPS_AT_ONCE
        elif move == "draw":
            yield words.STUCK(seat=seat)
        elif move == "take":
            yield words.ALL_STUCK(seat=seat)
            yield words.TAKES(seat=seat, n=cost).under("E6")
        elif move == "pass":
            yield (words.NOTHING_TO_DRAW if last_round_begins else words.PASSES)(seat=seat)
        if last_round_begins and not stopped:
            yield words.LAST_ROUND_BEGINS
        if after.naming[0]:
            yield words.TO_NAME(seat=Seat(after.turn.item()))
        elif after.over[0] and self.trumps == "last":
            yield self._tell_trumps(after)

    def objection(self, state: Tricks, move: Move, legal: tuple[Move, ...]) -> Text | None:
        if state.naming[0]:
            return words.MUST_NAME
        if move.card:
            return tabulate.refusal(self.refusal, move.card, self._total(state))
        if move in NAMINGS:
            return words.NO_NAMING
        if state.turns_left[0]:
            return words.ONLY_PLAY_OR_PASS
        if legal[0].card:
            return common.MUST_PLAY(moves=legal).under("E3")
        if move == "take":
            return words.TAKE_TOO_SOON
        forced = {"take": words.MUST_TAKE, "pass": words.STOCK_IS_EMPTY}
        return forced.get(legal[0], common.MUST_DRAW.under("E5"))

    def score_lines(self, deal: Deal, seat: int) -> Iterator[ScoreLine]:
        tricks = [
            step.trick
            for point in deal.steps
            if (step := point.last_step) and step.seat.number == seat and not point.table
        ]
        tricks = [trick for trick in tricks if trick]
        for number, trick in enumerate(tricks, start=1):
            yield ScoreLine(words.TRICK(number=number), trick, sum(map(self.penalty, trick)))
        suit = deal.view(seat).named
        if trumps := Cards(
            card for trick in tricks for card in trick if suit and card.suit == suit
        ):
            label = words.TRUMPS_AGAIN.under(self._trumps_rule)
            yield ScoreLine(label, trumps, sum(map(self.penalty, trumps)))

    def _total(self, state: Tricks) -> float:
        return self.tables.total(state.halves.item())

    @property
    def _trumps_rule(self) -> str:
        return "E13" if self.trumps == "first" else "E14"

    def _tell_trumps(self, state: Tricks) -> Text:
        if state.trumps[0] == NO_SUIT:
            return words.NO_TRUMPS.under(self._trumps_rule)
        return words.TRUMPS_ARE(suit=SUIT_NAMES[SUITS[state.trumps[0]]]).under(self._trumps_rule)
