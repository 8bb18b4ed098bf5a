"""The 101 family as people see it: commentary, refusals, the suit in force and the score."""

from collections.abc import Iterator
from typing import Any, ClassVar

from numpy.typing import NDArray

from cardgames.cards import Card, Cards, Move
from cardgames.engine import tabulate
from cardgames.engine import words as common
from cardgames.engine.deal import Deal, Step
from cardgames.engine.rows import Ints
from cardgames.engine.scene import InForce, Option, Scene, ScoreLine
from cardgames.games.shedding import words
from cardgames.games.shedding.rules import MOST_RENEWALS, P, Rules
from cardgames.games.shedding.tables import NO_CARD
from cardgames.language import SUIT_NAMES, Seat, Text


class Telling(Rules[P]):
    """The rules, put into words."""

    opening_rule: ClassVar[str] = "H1"
    penalty_rule: ClassVar[str] = "H13"
    bonus_rule: ClassVar[str] = "H14"

    @property
    def house_rules(self) -> tuple[Option, ...]:
        return (Option("draw", words.DRAW, words.DRAW_CHOICES),)

    def facts(self, state: P) -> dict[str, list[Any]]:
        moves = self.numbering.moves
        tops = [None if top == NO_CARD else moves[top] for top in state.top.tolist()]
        return {
            "top": [top and top.card for top in tops],
            "named": [top and top.named for top in tops],
        }

    def counts(self, before: P, move: Ints, after: P) -> dict[str, NDArray[Any]]:
        return {"renewals": after.renewals > before.renewals}

    def scene(self, state: P) -> Scene:
        top, named = self._top(state)
        if top is None or top.suit is None:
            return Scene(None)
        if state.covering[0] and self.effect(top).cover == "any":
            return Scene(None, (words.COVER_ANY_NOTE,))
        same_rank = [card for card in self.pack if card.rank == top.rank and card.suit != top.suit]
        by_rank = not named and not any(self.refusal(card, top, None) for card in same_rank)
        in_force = InForce(named or top.suit, top.rank if by_rank else None)
        return Scene(in_force, (words.COVER_NOTE,) if state.covering[0] else ())

    def tell(self, step: Step) -> Iterator[Text]:
        seat, move, before, after = step[:4]
        if move.card:
            yield from self._tell_card(step, move.card)
        elif move == "pass":
            yield words.PASSES(seat=seat)
        else:
            if step.renewed:
                yield words.RENEWED
            yield words.STUCK(seat=seat).under("H11" if before.covering[0] else "H3")
            if after.turn[0] != seat.number:
                yield words.TURN_MOVES_ON
        if step.cards_left == 0 and not after.covering[0]:
            yield words.GOES_OUT(seat=seat)
        elif after.renewals[0] >= MOST_RENEWALS:
            yield words.STALEMATE(n=MOST_RENEWALS)

    def _tell_card(self, step: Step, card: Card) -> Iterator[Text]:
        seat, effect = step.seat, self.effect(card)
        left = Seat(self.seat_at[seat.number + 1].item())
        if step.before.top[0] == NO_CARD:
            yield words.OPENS(seat=seat, card=card).under(self.opening_rule)
        else:
            rule = self.cites.choice if self.is_wild(card) else self.cites.turn
            if step.before.covering[0]:
                rule = self.effect(step.table[-1]).rule or rule
            yield common.PLAYS(seat=seat, card=card).under(rule)
        if step.move.named:
            yield words.NAMES(suit=SUIT_NAMES[step.move.named]).under(self.cites.choice)
        if step.renewed:
            yield words.RENEWED
        if step.drawn[left.number]:
            yield words.DRAWS(seat=left, n=step.drawn[left.number]).under(effect.rule)
        if step.drawn[left.number] < effect.draws:
            yield words.DRAW_STOPS_SHORT
        if not step.after.over[0]:
            if effect.skips:
                yield words.MISSES(seat=left).under(effect.rule)
            elif effect.cover or effect.again:
                yield (words.MUST_COVER if effect.cover else words.AGAIN)(seat=seat).under(
                    effect.rule
                )

    def objection(self, state: P, move: Move, legal: tuple[Move, ...]) -> Text | None:
        top, named = self._top(state)
        if top is None and len({way.card for way in legal}) == 1:
            return words.MUST_OPEN(card=legal[0].card)
        if move.card and top:
            return tabulate.refusal(self.refusal, move.card, top, named)
        if legal[0].card:
            cards = Cards(dict.fromkeys(way.card for way in legal if way.card))
            return common.MUST_PLAY(moves=cards).under("H2")
        return common.MUST_DRAW.under("H3") if "draw" in legal else words.NOTHING_TO_DRAW

    def score_lines(self, deal: Deal, seat: int) -> Iterator[ScoreLine]:
        if hand := deal.hands[seat]:
            cost = sum(map(self.penalty, hand))
            yield ScoreLine(words.LEFT_IN_HAND.under(self.penalty_rule), hand, cost)
        elif seat in deal.winners and (bonus := self.bonus(deal.table[-1], deal.totals[seat])):
            yield ScoreLine(words.BONUS.under(self.bonus_rule), deal.table[-1:], bonus)

    def _top(self, state: P) -> tuple[Card | None, str | None]:
        facts = self.facts(state)
        return facts["top"][0], facts["named"][0]
