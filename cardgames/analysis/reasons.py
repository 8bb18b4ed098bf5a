"""Why the best move is better than another, in words that are true of the position."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil, floor

import numpy as np

from cardgames.analysis import estimate
from cardgames.analysis.playouts import Endings, leads, play_out, style_chances
from cardgames.analysis.sampling import Sample
from cardgames.cards import Move
from cardgames.engine import Bools, View
from cardgames.engine.tactics import Forecast
from cardgames.language import Seat, Text, joined

ONLY_MOVE = Text("There is only one legal move.")
ALIKE = Text("It makes no difference here whether you choose {move} or {other}.")
NO_REASON = Text("There is no simple reason to prefer {move} to {other}.")
PUNISHED = Text("After {other}, {seat} plays {reply} and you must take {n}.")
YOU_TAKE = Text("After {move} you take {n}.")
ANSWERED = Text("{seat} would answer {other} with {reply}.")
FINAL_LEADS = Text("Your lead at the end is {lead} after {move}, and {less} after {other}.")
CHANCES = Text(
    "{event}: {chance} after {move}, and {instead} after {other}. These are 95% intervals, from "
    "{deals} imagined deals."
)
CHANCE = Text("{value}% ({low}–{high})")

SMALLEST_GAP = 0.04  # between two chances, for it to be a reason


@dataclass(frozen=True)
class Reasons:
    """Explains the `best` move in a `view`. `endings` are those of its legal moves, if searched."""

    view: View
    sample: Sample
    best: Move
    tied: Collection[Move]
    endings: Endings | None = None

    def for_hint(self, others: Sequence[Move]) -> Text:
        """The best move against the most tempting of the `others`, which come best first.

        That is a clearly worse move that greedy would prefer, or else the second best. If the
        second best is as good and nothing sets it apart, the first clearly worse move follows.
        """
        if not others:
            return ONLY_MOVE
        tactics, worse = self.view.game.tactics, [m for m in others if m not in self.tied]
        situation = tactics.situation_of(self.view)
        tempting = max([self.best, *others], key=lambda move: tactics.greedy(situation, move))
        if tempting in worse or not self.tied:
            return self.against(tempting if tempting in worse else others[0])
        if not worse:
            return self.against(others[0])
        is_explained = not self._is_alike(others[0]) and any(self._advantages(others[0]))
        return self.against(others[0] if is_explained else worse[0])

    def against(self, other: Move) -> Text:
        """Any drawback of the best move, and up to two reasons to prefer it to `other`."""
        drawback = self.view.game.tactics.drawback(self.view, self.best, other)
        if self._is_alike(other):
            said = [ALIKE]
        else:
            said = self._line_of_play(other) or [*islice(self._advantages(other), 2)] or [NO_REASON]
        moves = {"move": self.best, "other": other}
        return joined(*(text(**moves, **text.values) for text in (drawback, *said) if text))

    def _is_alike(self, other: Move) -> bool:
        if self.endings:
            return np.allclose(*self.endings.scores[self._rows(other)])
        # The scores must agree too, since a student's own turn order may tell the cards apart.
        return other in self.tied and self.view.game.tactics.are_alike(self.view, self.best, other)

    def _rows(self, other: Move) -> list[int]:
        return [self.view.legal_moves.index(move) for move in (self.best, other)]

    def _line_of_play(self, other: Move) -> list[Text]:
        """In a searched ending, the answer to `other` and how the deal then ends."""
        view, game, rows = self.view, self.view.game, self._rows(other)
        if not (self.endings and self.endings.certain[rows].all()):
            return []
        scores, number = self.endings.scores[rows], self.endings.reply[rows[1]]
        after = self.sample.deals.take(np.zeros(1, dtype=np.intp))
        after.play(other)
        seat, reply = int(after.state.turn[0]), game.numbering.moves[number]
        answer = {"seat": Seat(seat), "reply": reply}
        has_answer = number >= 0 and seat != view.seat and reply.card
        takes, would_take = (round(n) - view.scores[view.seat] for n in scores[:, view.seat])
        if has_answer and not game.highest_wins and 0 <= takes < would_take:
            return [PUNISHED(n=would_take, **answer), YOU_TAKE(n=takes)]
        lead, less = leads(game, scores, view.seat).round(2).tolist()
        return [ANSWERED(**answer)] * bool(has_answer) + [FINAL_LEADS(lead=lead, less=less)]

    def _advantages(self, other: Move) -> Iterator[Text]:
        """The tactics' reasons, up to the first forecast that the play-outs confirm."""
        for found in self.view.game.tactics.advantages(self.view, self.best, other):
            if isinstance(found, Text):
                yield found
            elif text := self._measured(found, other):
                yield text
                return

    def _measured(self, forecast: Forecast, other: Move) -> Text | None:
        """The event whose chance favours the best move by most, if any does so clearly."""
        weights = self.sample.weight, self.sample.effective_size
        first, second = (self._events(forecast, move) for move in (self.best, other))
        gaps = {
            event: estimate.gap(sign * (1.0 * first[event] - second[event]), 2, *weights)
            for events, sign in ((forecast.good, 1), (forecast.bad, -1))
            for event in events
        }
        event = max(gaps, key=lambda event: gaps[event].low)
        if gaps[event].low <= 0 or gaps[event].value < SMALLEST_GAP:
            return None
        chance, instead = (estimate.mean(events[event], *weights) for events in (first, second))
        return CHANCES(event=event, chance=_said(chance), instead=_said(instead), deals=chance.n)

    def _events(self, forecast: Forecast, move: Move) -> dict[Text, Bools]:
        """For each event, whether it happens after `move` in each sampled deal."""
        deals, after = self.sample.deals, self.sample.deals.copy()
        after.play(move)
        number = np.full_like(deals.ids, deals.game.numbering.of_move[move])
        known, chances = self.sample.opponents.heuristics, style_chances(*self.view.source)
        done = play_out(deals.copy(), number, known, chances, forecast.until)
        points = np.roll(done.state.points - after.state.points, -self.view.seat, axis=1)
        return {event: test(done, points) for event, test in (forecast.good | forecast.bad).items()}


def _said(share: estimate.Estimate) -> Text:
    low, high = floor(100 * share.low), ceil(100 * share.high)
    return CHANCE(value=round(100 * share.value), low=low, high=high)
