"""The rule sheet of 101 and its relatives."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from cardgames.cards import Card
from cardgames.engine import sheet, tabulate
from cardgames.engine.sheet import paragraph, signed
from cardgames.games.shedding.rules import MOST_RENEWALS, P
from cardgames.games.shedding.tables import Effect
from cardgames.games.shedding.telling import Telling
from cardgames.language import Text

AIM = Text("Be the first to get rid of your cards: those left in a hand cost penalty points.")
OPENING = Text("The dealer opens by playing the last card dealt.")
THEN_LEFT = Text("It has its usual effect, and play goes to the left.")
FITS = Text("A card fits if it has the suit or the rank of the top card.")
MUST_PLAY = Text("If you have a card that fits, you must play one.")
DRAWING = {
    "until": Text("If no card fits, draw until one does, and play it."),
    "one": Text("If no card fits, draw one. Play it if it fits; otherwise your turn is over."),
}
RENEW = Text(
    "When you need a card from an empty stock, shuffle the cards under the top card into a new "
    "stock. If there are none and no card fits, pass.",
    rule="H4",
)
WILD = Text(
    "{cards}: goes on anything. Name a suit, unless it is your last card. The next card must be "
    "of that suit, or one that goes on anything."
)
MISS = Text("{cards}: the next player misses their turn.")
DRAW = Text("{cards}: the next player draws {n} card.", "{cards}: the next player draws {n} cards.")
DRAW_AND_MISS = Text(
    "{cards}: the next player draws {n} card and misses their turn.",
    "{cards}: the next player draws {n} cards and misses their turn.",
)
DRAW_AND_PLAY = Text(
    "{cards}: the next player draws {n} card and then takes their turn.",
    "{cards}: the next player draws {n} cards and then takes their turn.",
)
AGAIN = Text("{cards}: take another turn.")
COVER = {
    "match": Text("{cards}: cover it at once with a card that fits."),
    "any": Text("{cards}: cover it at once with any card."),
}
COVERING = Text(
    "If you cannot cover, draw until you can, even after your last card. The covering card has "
    "its own effect.",
    rule="H11",
)
GOING_OUT = Text(
    "The first player with no cards wins the deal. A last card still makes the next player draw. "
    "Effects do not add up.",
    rule="H12",
)
STALEMATE = Text(
    "When the stock has been renewed {n} time, the deal ends with no winner.",
    "When the stock has been renewed {n} times, the deal ends with no winner.",
    rule="H16",
)
COSTS = Text("Everyone counts the cards left in their hand. Penalty points: {values}.")
BONUS = Text("{cards}: going out on it scores {points}.")
BONUS_AT_ZERO = Text("{cards}: going out on it scores {points}, but only if your match score is 0.")
OWN_BONUS = Text("{cards}: what going out on it scores depends on your match score.")
RESET = Text("A match score of exactly {target} becomes 0.")
ENDS_ABOVE = Text("Whoever is above {target} after a deal loses, and the match ends.")
WINNER_DEALS = Text(
    "Draw lots for the first dealer. After that the winner deals, or the same player if nobody won."
)


class Sheet(Telling[P]):
    """The rules, on one page."""

    opening_line: ClassVar[Text] = OPENING
    fitting_line: ClassVar[Text] = FITS

    def rule_sheet(self) -> tuple[Text, ...]:
        _ = self.tables  # a changed rule that no deal can be played by gets its error here
        return AIM, *self.playing_lines(), *self.scoring_lines(), self._match_line()

    def playing_lines(self) -> Iterator[Text]:
        """The sheet from dealing to the end of a deal."""
        yield paragraph("H1", *sheet.dealing(self), sheet.STOCK)
        yield paragraph(self.opening_rule, self.opening_line, THEN_LEFT)
        yield paragraph(self.cites.turn, self.fitting_line, sheet.changed(self.refusal), MUST_PLAY)
        yield DRAWING[self.draw].under("H3")
        yield RENEW
        if wild := sheet.sorted_by(self, self.is_wild).get(True):
            yield WILD(cards=sheet.named(self, wild)).under(self.cites.choice)
        effects = sheet.sorted_by(self, self.effect)
        for effect in sorted(effects, key=lambda e: (len(e.rule or ""), e.rule or "")):
            for line in _in_words(effect):
                yield line(cards=sheet.named(self, effects[effect]), n=effect.draws).under(
                    effect.rule
                )
        if any(effect.cover for effect in effects):
            yield COVERING
        yield GOING_OUT
        yield STALEMATE(n=MOST_RENEWALS)

    def scoring_lines(self) -> Iterator[Text]:
        """The sheet's lines on what a deal scores."""
        costs = sheet.price_list(self.numbering.of_card, self.penalty)
        yield COSTS(values=costs).under(self.penalty_rule)
        for (at_zero, otherwise), cards in sheet.sorted_by(self, self._bonuses).items():
            names, own = sheet.named(self, cards), sheet.changed(self.bonus, sheet.OWN_RULE)
            if not otherwise <= {0} and otherwise != {at_zero}:
                yield paragraph(self.bonus_rule, OWN_BONUS(cards=names), own)
            elif at_zero:
                line = BONUS if at_zero in otherwise else BONUS_AT_ZERO
                yield line(cards=names, points=signed(at_zero)).under(self.bonus_rule)

    def _bonuses(self, card: Card) -> tuple[int, frozenset[int]]:
        """The bonus for going out on `card` with a match total of 0, and with other totals."""
        totals = {*range(-40, min(self.target, 125)), self.target}
        bonus = {t: tabulate.points(self.bonus, card, t) for t in totals}
        return bonus.pop(0), frozenset(bonus.values())

    def _match_line(self) -> Text:
        at_target = np.array([[self.target]], dtype=np.int32)
        reset = None if self.carried(at_target).item() else RESET(target=self.target)
        ends = sheet.ENDS_AT if self.ends_match(at_target).item() else ENDS_ABOVE
        ending = ends(n=self.target, target=self.target)
        return paragraph(self.cites.match, reset, ending, sheet.LOWEST_WINS, WINNER_DEALS)


def _in_words(effect: Effect) -> Iterator[Text]:
    if effect.skips:
        yield DRAW_AND_MISS if effect.draws else MISS
    elif effect.cover or effect.again:
        if effect.draws:
            yield DRAW
        yield COVER[effect.cover] if effect.cover else AGAIN
    elif effect.draws:
        yield DRAW_AND_PLAY
