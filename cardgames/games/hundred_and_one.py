"""101: its options and what its cards do. The turn order is in shedding/rules.py."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from cardgames import checks
from cardgames.cards import Card
from cardgames.engine.rows import Points
from cardgames.engine.scene import Option
from cardgames.games.shedding import Effect, Pile, Shedding
from cardgames.language import Text

TITLE = Text("101")
SEVEN_DRAWS = Text("A seven makes the next player draw")
KING_DRAWS = Text("The king of spades makes them draw")
KING_SKIPS = Text("The king of spades skips them too")
SIX = Text("Cover a six with")
SIX_CHOICES = {"match": Text("a card that fits"), "any": Text("any card")}
COVER_EIGHT = Text("An eight must be covered")
QUEEN_BONUS = Text("Going out on a queen scores −20")
BONUS_CHOICES = {"at_zero": Text("only with a total of 0"), "always": Text("always")}
RESET = Text("Exactly the target becomes 0")


@dataclass(frozen=True, repr=False)
class HundredAndOne(Shedding[Pile]):
    """Match suit or rank until your hand is empty, and stay at or under 101 (H1-H16)."""

    players: int = 4
    draw: Literal["until", "one"] = "until"
    seven_draws: int = 1
    king_draws: int = 4
    king_skips: bool = False
    six: Literal["match", "any"] = "match"
    cover_eight: bool = False
    queen_bonus: Literal["at_zero", "always"] = "at_zero"
    reset_at_limit: bool = False
    target: int = 101

    title = TITLE
    state_type = Pile

    def __post_init__(self) -> None:
        super().__post_init__()
        for option in self.house_rules:
            self._keep(checks.one_of, option.name, option.values)

    def effect(self, card: Card) -> Effect:
        """H5, H7-H10: what playing `card` does."""
        if card.rank == "A":
            return Effect(skips=True, rule="H5")
        if card == "KS":
            return Effect(draws=self.king_draws, skips=self.king_skips, rule="H7")
        if card.rank == "7":
            return Effect(draws=self.seven_draws, skips=True, rule="H8")
        if card.rank == "8":
            return Effect(again=True, cover="match" if self.cover_eight else None, rule="H9")
        if card.rank == "6":
            return Effect(cover=self.six, rule="H10")
        return Effect()

    def penalty(self, card: Card) -> int:
        """H13: what `card` costs if it is left in a hand."""
        return {"A": 11, "K": 4, "Q": 3, "J": 2, "9": 0}.get(card.rank, card.pips or 0)

    def bonus(self, card: Card, total: int) -> int:
        """H14: what a player with the match `total` scores for going out on `card`."""
        return -20 if card.rank == "Q" and (total == 0 or self.queen_bonus == "always") else 0

    def carried(self, totals: Points) -> Points:
        """H15: a total of exactly the target may become 0."""
        return np.where(totals == self.target, 0, totals) if self.reset_at_limit else totals

    @property
    def house_rules(self) -> tuple[Option, ...]:
        return (
            *super().house_rules,
            Option.of_numbers("seven_draws", SEVEN_DRAWS, (1, 2)),
            Option.of_numbers("king_draws", KING_DRAWS, (4, 6)),
            Option.yes_or_no("king_skips", KING_SKIPS),
            Option("six", SIX, SIX_CHOICES),
            Option.yes_or_no("cover_eight", COVER_EIGHT),
            Option("queen_bonus", QUEEN_BONUS, BONUS_CHOICES),
            Option.yes_or_no("reset_at_limit", RESET),
        )
