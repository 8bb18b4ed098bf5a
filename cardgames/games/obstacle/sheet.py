"""Obstacle Race's rule sheet."""

from collections.abc import Iterator

import numpy as np

from cardgames.engine import sheet
from cardgames.engine.sheet import paragraph, signed
from cardgames.games.obstacle.rules import Rules
from cardgames.language import Text

AIM = Text("Race a shared total to {finish}. Land on the obstacles, and try not to jump them.")
LEFT_OVER = Text(
    "Turn up the {n} card left over: it starts the total and scores nothing.",
    "Turn up the {n} cards left over: their sum starts the total and scores nothing.",
)
ADDS = Text("In turn, play any card and say the new total. Cards add: {values}.")
OBSTACLES = Text("The obstacles: {obstacles}.")
NO_OBSTACLES = Text("There are no obstacles.")
LANDING = Text("Landing exactly on one scores {points}, every time, going up or down.")
JUMPING = Text("Each obstacle that your card jumps over scores {points}. Leaving one is no jump.")
JUMPS_ARE_FREE = Text("Jumping over an obstacle costs nothing.")
BOTH_WAYS = Text("Jumps going down count too.")
ONLY_UP = Text("Jumps going down are free.")
FINISH = Text("Exactly {finish} wins the deal, and going above it ends the deal too.")
FINISH_POINTS = Text("Making exactly {finish} scores {exactly}, and going above it {above}.")
OWN_POINTS = Text("Every card played may score.")
TARGET = Text(
    "The first player to reach {n} point wins the match at once, even in the middle of a deal.",
    "The first player to reach {n} points wins the match at once, even in the middle of a deal.",
)
NO_DEBTS = Text("After each deal, a match score below zero becomes zero.")


class Sheet(Rules):
    """The rules, on one page."""

    def rule_sheet(self) -> tuple[Text, ...]:
        left_over = len(self.numbering.pack) % self.players
        opening = (LEFT_OVER(n=left_over), sheet.TURNED_UP) if left_over else ()
        values = sheet.price_list(self.numbering.of_card, self.amounts)
        debts = NO_DEBTS if self.points_table.min() < 0 else None
        return (
            AIM(finish=self.finish),
            paragraph("O1", *sheet.dealing(self), *opening, sheet.LEFT_LEADS),
            paragraph("O2", ADDS(values=values), sheet.BELOW_ZERO if self.lowest else None),
            *self._scoring_lines(),
            paragraph("O6", TARGET(n=self.target), debts, sheet.DEAL_PASSES),
        )

    def _scoring_lines(self) -> Iterator[Text]:
        track = OBSTACLES(obstacles=self.obstacles) if self.obstacles else NO_OBSTACLES
        finish, prices = FINISH(finish=self.finish), self._prices()
        if prices is None:
            yield paragraph("O3", track, OWN_POINTS, sheet.changed(self.points, sheet.OWN_RULE))
            yield finish.under("O5")
            return
        landing, jump, exactly, above = map(signed, prices)
        yield paragraph("O3", track, LANDING(points=landing) if self.obstacles else None)
        if self.obstacles:
            ways = BOTH_WAYS if self.backward_jumps else ONLY_UP
            jumping = [JUMPING(points=jump), ways] if prices[1] else [JUMPS_ARE_FREE]
            yield paragraph("O4", *jumping, sheet.changed(self.jumped))
        points = FINISH_POINTS(finish=self.finish, exactly=exactly, above=above)
        yield paragraph("O5", finish, points)

    def _prices(self) -> list[int] | None:
        """What a landing, a jump, the finish and overshooting score, if that explains `points`."""
        events = np.column_stack(
            [
                self.landings_table,
                self.jumps_table,
                self.by_step(lambda _, after: after == self.finish),
                self.by_step(lambda _, after: after > self.finish),
            ]
        )
        prices = np.linalg.lstsq(events, self.points_table)[0].round().astype(int)
        return list(map(int, prices)) if (events @ prices == self.points_table).all() else None
