"""Eleven and a Half's rule sheet."""

from collections.abc import Iterator

from cardgames.cards import Card
from cardgames.engine import sheet
from cardgames.engine.sheet import paragraph
from cardgames.games.eleven.rules import Rules
from cardgames.games.eleven.tables import TOTALS
from cardgames.language import Text

AIM = Text("Add cards to a shared total and try not to make 12: tricks cost penalty points.")
ADDS = Text("In turn, play one card and say the new total. Cards add: {values}.")
SETS = Text("{cards}: makes the total {total}, whatever it was.")
OWN_TOTAL = Text("{cards}: changes the total in another way.")
FITS = Text(
    "A card fits if it keeps the total at 12 or below. If you have a card that fits, you must "
    "play one, even if it makes 12."
)
TWELVE = Text(
    "Make exactly 12 and you take the trick: all the cards on the table. You then start again "
    "from 0."
)
DRAW = Text("If no card fits, draw one. You may not play it in this turn.", rule="E5")
ALL_STUCK = Text(
    "If everyone in a row has drawn and the first of them still has no card that fits, that "
    "player takes the trick without drawing. The next player starts from 0.",
    rule="E6",
)
ENDING = Text(
    "The last round begins when someone plays their last card, or must draw from an empty stock.",
    rule="E7",
)
LAST_ROUND = Text(
    "In the last round each other player may play one card that fits, or pass. Nobody draws.",
    rule="E8",
)
LAST_TWELVE = Text(
    "If a player's last card, or a card in the last round, makes 12, it takes the trick and play "
    "stops at once.",
    rule="E9",
)
COSTS = Text("Only the cards in your tricks count. Penalty points: {values}.")
TRUMPS_FIRST = Text(
    "Before play, turn up the top card of the stock. It shows trumps, and starts the first trick "
    "and its total."
)
TRUMPS_LAST = Text("The last card played in the deal shows trumps.")
JOKER_NAMES = Text("If it is a joker, its player names trumps without looking at any trick.")
JOKER_NO_TRUMPS = Text("If it is a joker, there are no trumps.")
DOUBLE = Text("Trumps cost double, and change nothing else.")


class Sheet(Rules):
    """The rules, on one page."""

    def rule_sheet(self) -> tuple[Text, ...]:
        costs = sheet.price_list(self.numbering.of_card, self._cost)
        return (
            AIM,
            paragraph("E1", *sheet.dealing(self), sheet.STOCK, sheet.LEFT_LEADS),
            *self._adding_lines(),
            paragraph("E3", FITS, sheet.changed(self.refusal)),
            TWELVE.under("E4"),
            DRAW,
            ALL_STUCK,
            ENDING,
            LAST_ROUND,
            LAST_TWELVE,
            COSTS(values=costs).under("E10"),
            *self._trumps_lines(),
            paragraph("E11", sheet.DEAL_PASSES, sheet.ENDS_AT(n=self.target), sheet.LOWEST_WINS),
        )

    def _cost(self, card: Card) -> int:
        return int(self.tables.penalty[self.numbering.of_card[card]])

    def _adding_lines(self) -> Iterator[Text]:
        """E2, E12: the cards that add, those that set the total, and any that do neither."""

        def behaviour(card: Card) -> float | str:
            made = [self.total_after(card, total) for total in TOTALS]
            if made == [total + self.value(card) for total in TOTALS]:
                return "adds"
            return made[0] if len(set(made)) == 1 else "other"

        groups = sheet.sorted_by(self, behaviour)
        yield ADDS(values=sheet.price_list(groups.pop("adds", []), self.value)).under("E2")
        for total, cards in groups.items():
            names = sheet.named(self, cards)
            if total == "other":
                own = sheet.changed(self.total_after, sheet.OWN_RULE)
                yield paragraph("E2", OWN_TOTAL(cards=names), own)
            else:
                yield SETS(cards=names, total=total).under("E12")

    def _trumps_lines(self) -> Iterator[Text]:
        joker = None
        if self.jokers:
            joker = JOKER_NAMES if self._jokers_name else JOKER_NO_TRUMPS
        if self.trumps == "first":
            yield paragraph("E13", TRUMPS_FIRST, joker, DOUBLE)
        elif self.trumps == "last":
            yield paragraph("E14", TRUMPS_LAST, joker, DOUBLE)
