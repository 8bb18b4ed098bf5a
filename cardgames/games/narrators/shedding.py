"""What is said and shown about 101 and its relatives."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from numpy.typing import NDArray

from cardgames.cards import Card, Cards, Move
from cardgames.engine import Deal, Layout, Moves, Narrator, Position, Step, rules, words
from cardgames.engine.narrator import InForce, RuleNumbers, Scene
from cardgames.engine.words import signed
from cardgames.games.tables import NO_TOP, Effect
from cardgames.language import SUIT_NAMES, Seat, Text, joined

if TYPE_CHECKING:
    from cardgames.games.relatives import Bridge125, Pentagon  # noqa: F401
    from cardgames.games.shedding import Pile, Shedding

NO_MATCH = Text("{card} matches neither the suit nor the rank of {top}.")
NOT_NAMED = Text("The suit named is {suit}, so {card} does not fit.")
MUST_OPEN = Text("The dealer must open with the last card dealt: {card}.", rule="H1")
NOTHING_TO_DRAW = Text("There is no card left to draw, so the player must pass.", rule="H4")
NAMES = Text("The suit named is {suit}.")
STUCK = Text("{seat} has no card that fits and draws one.")
PASSES = Text("{seat} has no card that fits and nothing to draw, and passes.", rule="H4")
RENEWED = Text("The cards under the top card are shuffled into a new stock.", rule="H4")
DRAWS = Text("{seat} draws {n} card.", "{seat} draws {n} cards.")
AGAIN = Text("{seat} takes another turn.")
MUST_COVER = Text("{seat} must cover it.")
COVER_NOTE = Text("Cover it with a card that fits")
AIM = Text("Be the first to get rid of your cards: those left in a hand cost penalty points.")
OPENING = Text("The dealer opens by playing the last card dealt.")
THEN_LEFT = Text("It has its usual effect, and play goes to the left.")
MUST_PLAY = Text("If you have a card that fits, you must play one.")
DRAWING = {
    "until": Text("If no card fits, draw until one does, and play it."),
    "one": Text("If no card fits, draw one. Play it if it fits; otherwise your turn is over."),
}
WILD = Text(
    "{cards}: goes on anything. Name a suit, unless it is your last card. The next card must be "
    "of that suit, or one that goes on anything."
)
DRAW = Text("{cards}: the next player draws {n} card.", "{cards}: the next player draws {n} cards.")
DRAW_AND_MISS = Text(
    "{cards}: the next player draws {n} card and misses their turn.",
    "{cards}: the next player draws {n} cards and misses their turn.",
)
COVER = {
    "match": Text("{cards}: cover it at once with a card that fits."),
    "any": Text("{cards}: cover it at once with any card."),
}
COSTS = Text("Everyone counts the cards left in their hand. Penalty points: {values}.")
BONUS = Text("{cards}: going out on it scores {points}.")
BONUS_AT_ZERO = Text("{cards}: going out on it scores {points}, but only if your match score is 0.")
OWN_BONUS = Text("{cards}: what going out on it scores depends on your match score.")
WINNER_DEALS = Text("The winner deals next, or the same player if nobody won.")

S = TypeVar("S", bound="Shedding[Any]")


class SheddingNarrator(Narrator[S]):
    """The rules H1-H16, put into words."""

    cites = RuleNumbers(turn="H2", choice="H6", end="H12", match="H15")
    opening_rule, penalty_rule, bonus_rule = "H1", "H13", "H14"
    opening_line, next_dealer_line = OPENING, WINNER_DEALS
    option_labels: ClassVar = {
        "draw": Text("When stuck, draw"),
        "seven_draws": Text("A seven makes the next player draw"),
        "king_draws": Text("The king of spades makes them draw"),
        "king_skips": Text("The king of spades skips them too"),
        "six": Text("Cover a six with"),
        "cover_eight": Text("An eight must be covered"),
        "queen_bonus": Text("Going out on a queen scores −20"),
        "reset_at_limit": Text("Exactly the target becomes 0"),
        "by_rank": Text("Any card matches by rank"),
    }
    value_labels: ClassVar = {
        "until": Text("until a card fits"),
        "one": Text("one card"),
        "match": Text("a card that fits"),
        "any": Text("any card"),
        "at_zero": Text("only with a total of 0"),
        "always": Text("always"),
        None: Text("with three or more players"),
    }

    def facts(self, state: Pile) -> dict[str, list[Any]]:
        moves = self.game.numbering.moves
        tops = [moves[top] if top >= 0 else None for top in state.top.tolist()]
        return {
            "top": [top and top.card for top in tops],
            "named": [top and top.named for top in tops],
            "direction": ["right" if back else None for back in state.is_reversed.tolist()],
        }

    def counts(self, before: Pile, move: Moves, after: Pile) -> dict[str, NDArray[Any]]:
        return {"renewals": after.renewals > before.renewals}

    def scene(self, state: Pile) -> Scene:
        top, named = self._top(state)
        notes = (Text("Play goes to the right"),) * bool(state.is_reversed[0])
        if top is None or not (suit := named or top.suit):
            return Scene(None, notes)
        if state.covering[0] and self.game.effect(top).cover == "any":
            return Scene(None, (Text("Cover it with any card"), *notes))
        same_rank = [c for c in self.game.pack if c.rank == top.rank and c.suit != top.suit]
        by_rank = not named and not any(self.game.refusal(card, top, None) for card in same_rank)
        in_force = InForce(suit, top.rank if by_rank else None)
        return Scene(in_force, (COVER_NOTE,) * bool(state.covering[0]) + notes)

    def read_position(self, state: Pile, cards: Layout, typed: Position) -> None:
        """The last card on the table is the top card, and its draws and skips are done."""
        if typed.total is not None:
            raise ValueError(f"{self.game.title} has no running total. Match totals are totals=.")
        if not typed.table:
            raise ValueError("Give at least the top card, as in table='9H'.")
        top, named = typed.cards[-1], typed.named or typed.table[-1].named
        if typed.table[-1].named not in (None, named):
            raise ValueError(f"The table has {typed.table[-1]!r}, but named= says {named!r}.")
        if self.game.is_wild(top) and not named:
            raise ValueError(f"Say which suit {top!r} named, as in named='S'.")
        if named and not self.game.is_wild(top):
            raise ValueError(f"{top!r} names no suit. Leave named= out.")
        state.top[0] = self.game.numbering.of_move[f"{top}>{named}" if named else top]
        state.covering = self.game.tables.must_cover[state.top]
        state.is_reversed[0] = sum(self.game.effect(card).reverses for card in typed.face_up) % 2

    def tell(self, step: Step) -> Iterator[Text]:
        seat, move, before, after = step.seat, step.move, step.before, step.after
        if move.card:
            yield from self._tell_card(step, move.card)
        elif move == "pass":
            yield PASSES(seat=seat)
        else:
            if step.renewed:
                yield RENEWED
            yield STUCK(seat=seat).under("H11" if before.covering[0] else "H3")
            if after.turn[0] != seat.number:
                yield Text("It does not fit, so the turn moves on.", rule="H3")
        if step.cards_left == 0 and not after.covering[0]:
            yield Text("{seat} has no cards left.", rule="H12")(seat=seat)
        elif after.renewals[0] >= self.game.most_renewals:
            yield Text(
                "The stock has been renewed {n} time: stalemate.",
                "The stock has been renewed {n} times: stalemate.",
                rule="H16",
            )(n=self.game.most_renewals)

    def _tell_card(self, step: Step, card: Card) -> Iterator[Text]:
        seat, effect = step.seat, self.game.effect(card)
        hit = Seat(self.game.seat_after(step.before.turn, step.after).item())
        if step.before.top[0] == NO_TOP:
            yield Text("{seat} opens with {card}.")(seat=seat, card=card).under(self.opening_rule)
        else:
            rule = self.cites.choice if self.game.is_wild(card) else self.cites.turn
            if step.before.covering[0]:
                rule = self.game.effect(step.table[-1]).rule or rule
            yield words.PLAYS(seat=seat, card=card).under(rule)
        if step.move.named:
            yield NAMES(suit=SUIT_NAMES[step.move.named]).under(self.cites.choice)
        if effect.reverses:
            yield Text("Play now goes the other way round.").under(effect.rule)
        if step.renewed:
            yield RENEWED
        if step.drawn[hit.number]:
            yield DRAWS(seat=hit, n=step.drawn[hit.number]).under(effect.rule)
        if step.drawn[hit.number] < effect.draws:
            yield Text("No more cards are left to draw.", rule="H4")
        if not step.after.over[0]:
            if effect.skips:
                yield Text("{seat} misses a turn.")(seat=hit).under(effect.rule)
            elif effect.cover or effect.again:
                yield (MUST_COVER if effect.cover else AGAIN)(seat=seat).under(effect.rule)

    def objection(self, state: Pile, move: Move, legal: tuple[Move, ...]) -> Text | None:
        top, named = self._top(state)
        if top is None and len({way.card for way in legal}) == 1:
            return MUST_OPEN(card=legal[0].card)
        if move.card and top:
            return rules.refusal(self.game.refusal, move.card, top, named)
        if legal[0].card:
            cards = Cards(dict.fromkeys(way.card for way in legal if way.card))
            return words.MUST_PLAY(moves=cards).under("H2")
        return words.MUST_DRAW.under("H3") if "draw" in legal else NOTHING_TO_DRAW

    def _top(self, state: Pile) -> tuple[Card | None, str | None]:
        facts = self.facts(state)
        return facts["top"][0], facts["named"][0]

    def label_part(self, part: str, deal: Deal, seat: int) -> tuple[Text, Cards]:
        if part == "bonus":
            return Text("Going out").under(self.bonus_rule), deal.table[-1:]
        label, cards = super().label_part(part, deal, seat)
        return label.under(self.penalty_rule), cards

    def fitting_line(self) -> Text:
        """The sheet's sentence on which cards fit."""
        return Text("A card fits if it has the suit or the rank of the top card.")

    def sheet_lines(self) -> Iterator[Text]:
        game, cards = self.game, self.game.numbering.of_card
        wild = [card for card in cards if game.is_wild(card)]
        tops = [(top.card, top.named) for top in game.numbering.moves if top.card]
        copies = Counter(game.pack)
        plays = [(c, *top) for c in cards for top in tops if c != top[0] or copies[c] > 1]
        wild_plays = [(c, top, named) for c, top, named in plays if c in wild or named]
        plain_plays = [(c, top, None) for c, top, named in plays if c not in wild and not named]
        yield AIM
        yield joined(*words.dealing(game), words.STOCK).under("H1")
        yield joined(self.opening_line, THEN_LEFT).under(self.opening_rule)
        change = self.change("refusal", plain_plays, words.fit_in_words)
        yield joined(self.fitting_line(), MUST_PLAY, change).under(self.cites.turn)
        yield DRAWING[game.draw].under("H3")
        yield Text(
            "When you need a card from an empty stock, shuffle the cards under the top card into a "
            "new stock. If there are none and no card fits, pass."
        ).under("H4")
        if wild:
            change = self.change("refusal", wild_plays, words.fit_in_words)
            yield joined(WILD(cards=words.named(game, wild)), change).under(self.cites.choice)
        effects = words.grouped_by(game, game.effect)
        for effect in sorted(effects, key=lambda effect: effect.rule or ""):
            names = words.named(game, effects[effect])
            for line in _effect_in_words(effect):
                yield line(cards=names, n=effect.draws).under(effect.rule)
        if any(effect.cover for effect in effects):
            yield Text(
                "If you cannot cover, draw until you can, even after your last card. The covering "
                "card has its own effect."
            ).under("H11")
        yield Text(
            "The first player with no cards wins the deal. A last card still makes the next player "
            "draw. Effects do not add up."
        ).under("H12")
        yield Text(
            "When the stock has been renewed {n} time, the deal ends with no winner.",
            "When the stock has been renewed {n} times, the deal ends with no winner.",
            rule="H16",
        )(n=game.most_renewals)
        yield COSTS(values=words.value_list(cards, game.penalty)).under(self.penalty_rule)
        for (at_zero, otherwise), alike in words.grouped_by(game, self._bonuses).items():
            names = words.named(game, alike)
            if not otherwise <= {0} and otherwise != {at_zero}:
                yield joined(OWN_BONUS(cards=names), self.own_rule("bonus")).under(self.bonus_rule)
            elif at_zero:
                line = BONUS if at_zero in otherwise else BONUS_AT_ZERO
                yield line(cards=names, points=signed(at_zero)).under(self.bonus_rule)
        yield joined(*self.match_lines(), *self.dealer_lines()).under(self.cites.match)

    def _bonuses(self, card: Card) -> tuple[int, frozenset[int]]:
        """The bonus for going out on `card` with a match total of 0, and with other totals."""
        game = self.game
        totals = rules.usual_totals(game.target) if rules.overrides(game, "bonus") else (0, 1)
        bonus = {total: rules.points(game.bonus, card, total) for total in totals}
        return bonus.pop(0), frozenset(bonus.values())


def _effect_in_words(effect: Effect) -> Iterator[Text]:
    if effect.reverses:
        yield Text("{cards}: play turns round at once, and goes the other way.")
    if effect.skips:
        yield DRAW_AND_MISS if effect.draws else Text("{cards}: the next player misses their turn.")
    elif effect.cover or effect.again:
        if effect.draws:
            yield DRAW
        yield COVER[effect.cover] if effect.cover else Text("{cards}: take another turn.")
    elif effect.draws:
        yield Text(
            "{cards}: the next player draws {n} card and then takes their turn.",
            "{cards}: the next player draws {n} cards and then takes their turn.",
        )


WRONG_SUIT = Text("{card} does not follow the suit of {top}. Only sixes match by rank.", rule="P2")
FITS_BY_SUIT = Text("A card fits if it has the suit of the top card. A six also fits on a six.")
MAY_BRIDGE = Text("That is four of a rank in a row: {seat} may call bridge or pass.", rule="B3")
BRIDGES = Text("{seat} calls bridge, and the deal ends.", rule="B3")
PLAYS_ON = Text("{seat} lets the deal go on.", rule="B3")
MUST_CHOOSE = Text("After the fourth card of a rank, its player calls bridge or passes.", rule="B3")
NO_BRIDGE = Text("Only the fourth card of a rank in a row lets its player call bridge.", rule="B3")
RENEWALS = Text("The stock was renewed {n} time", "The stock was renewed {n} times", rule="B5")
JACKS_RULE = Text("In a hand of nothing but jacks, each costs {points}.", rule="B4")


class PentagonNarrator(SheddingNarrator["Pentagon"]):
    """The rules P1-P5, put into words."""

    cites = RuleNumbers(turn="P2", choice="P3", end="H12", match="P4")
    opening_rule, penalty_rule, opening_line = "P1", "P4", Text("The dealer opens with any card.")

    def fitting_line(self) -> Text:
        return super().fitting_line() if self.game.matches_by_rank else FITS_BY_SUIT


class BridgeNarrator(SheddingNarrator["Bridge125"]):
    """The rules B1-B6, put into words."""

    cites = RuleNumbers(turn="H2", choice="B1", end="H12", match="B6")
    penalty_rule = bonus_rule = "B4"

    def read_position(self, state: Any, cards: Layout, typed: Position) -> None:
        super().read_position(state, cards, typed)
        state.rank[0], run = next(groupby(map(self.game.rank_number, reversed(typed.face_up))))
        state.run[0] = len(list(run))

    def tell(self, step: Step) -> Iterator[Text]:
        if step.before.choosing[0]:
            yield (BRIDGES if step.move == "bridge" else PLAYS_ON)(seat=step.seat)
        else:
            yield from super().tell(step)
        if step.after.choosing[0]:
            yield MAY_BRIDGE(seat=step.seat)

    def objection(self, state: Any, move: Move, legal: tuple[Move, ...]) -> Text | None:
        if state.choosing[0]:
            return MUST_CHOOSE
        return NO_BRIDGE if move == "bridge" else super().objection(state, move, legal)

    def label_part(self, part: str, deal: Deal, seat: int) -> tuple[Text, Cards]:
        renewals = sum(point.last_step.renewed for point in deal.steps if point.last_step)
        own = {"jacks": Text("Nothing but jacks", rule="B4"), "renewals": RENEWALS(n=renewals)}
        return (own[part], Cards()) if part in own else super().label_part(part, deal, seat)

    def sheet_lines(self) -> Iterator[Text]:
        yield from super().sheet_lines()
        yield Text(
            "Play exactly the fourth card of one rank in a row, sixes excepted, and if you still "
            "hold cards you may call bridge. The card's draws are dealt, and the deal ends with no "
            "winner."
        ).under("B3")
        yield JACKS_RULE(points=self.game.lone_jack)
        yield Text(
            "Multiply all the scores of a deal by one plus the number of times the stock was "
            "renewed."
        ).under("B5")
