"""A match: deal after deal, with their totals, until it ends."""

import zlib
from collections.abc import Sequence
from functools import lru_cache, partial
from numbers import Real
from operator import add
from time import time
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from cardgames import checks
from cardgames.cards import Move
from cardgames.displayable import Displayable
from cardgames.engine import rng
from cardgames.engine.arrays import Bools, Ints, PerDeal, Points
from cardgames.engine.batch import Batch
from cardgames.engine.deal import Deal, IllegalMove
from cardgames.engine.game import Game, checked_game
from cardgames.engine.rules import for_each, new_total, overrides, truth
from cardgames.engine.saved_lines import DAMAGED, decode, encode
from cardgames.language import Seat, Text
from cardgames.reading import Seed, read_seed

CUT_SHORT_AFTER = 200
MOST_DEALS = 1000
SHARE_MATCH = Text("The match is shared by {seats}.", rule="C6")
TARGET_REACHED = Text("The target of {target} ends the match.")
TOTAL_ENDS = Text("A total of {total} ends the match.")
BECOMES = Text("{seat}: a total of {before} becomes {after}.")
TIME_IS_UP = Text("Time is up.", rule="C6")
CUT_SHORT = Text(
    "The match is cut short after {n} deal.", "The match is cut short after {n} deals.", rule="C6"
)
_OWN_VARIANT = Text(
    "This match is of {game}, a variant of your own. It opens only with that game, under the "
    "rules that it had then."
)


def target_reached(game: Game[Any], totals: Points) -> Bools:
    """Which rows of totals end their match."""
    return np.asarray(for_each(partial(truth, game.ends_match), totals).any(axis=1))


class ScoreSheets(PerDeal):
    """The totals and the next dealer of many matches. `numbers` says which of a seed's matches."""

    def __init__(self, game: Game[Any], seed: Seed, numbers: Ints, by_lot: bool) -> None:
        self.game = game
        self.seed = seed
        self.numbers = numbers
        self.deals_played = 0
        self.totals = np.zeros((len(numbers), game.players), dtype=np.int32)
        self.dealer = np.full(len(numbers), game.players - 1, dtype=np.intp)
        if by_lot:
            lots = rng.mix(rng.deal_keys(seed, numbers), rng.LOT)
            self.dealer = (lots % np.uint64(game.players)).astype(np.intp)

    def next_deals(self) -> Batch:
        """The next deal of every match."""
        keys = rng.deal_keys(self.seed, self.numbers, self.deals_played)
        return Batch.dealt(self.game, keys, self.dealer, self.totals)

    def enter(self, scores: Points, winners: Bools) -> None:
        """Write down one finished deal of every match."""
        self.totals = for_each(partial(new_total, self.game), self.totals + scores)
        self.dealer = self.game.next_dealer(self.dealer, winners)
        self.deals_played += 1


class SheetRow(NamedTuple):
    """A deal's `scores`, their `sums` with the old totals, and the `totals` that go forward.

    Where a rule makes a total differ from its sum, one of the `notes` says so.
    """

    scores: tuple[int, ...]
    sums: tuple[int, ...]
    totals: tuple[int, ...]
    notes: tuple[Text, ...]


class Match(Displayable):
    """A match in progress. Unlike a Deal it changes: `play` moves it on, from deal to deal.

    It ends at the game's target, or after `deals` deals or `minutes` minutes (C6). To go on with
    a match begun on paper, give its `totals` and the next `dealer`. `number` picks a later match
    of the seed, as a simulation counts them.
    """

    games: ClassVar[dict[str, type[Game[Any]]]] = {}  # for saved lines; games/ fills it in

    def __init__(
        self,
        game: Game[Any],
        seed: Seed | None = None,
        *,
        deals: int | None = None,
        minutes: float | None = None,
        totals: Sequence[int] | None = None,
        dealer: int | None = None,
        number: int = 0,
    ) -> None:
        self.game = checked_game(game)
        self.seed = read_seed(seed)
        self.deals = None if deals is None else checks.whole("deals", deals, 1, MOST_DEALS)
        if not (minutes is None or (isinstance(minutes, Real) and 0 < minutes <= 10_080)):
            raise ValueError(f"minutes must be above 0 and at most 10,080, not {minutes!r}.")
        self.minutes = minutes and float(minutes)
        dealers, starts = game.seating(dealer, totals)
        self.first_dealer = None if dealer is None else int(dealers[0])
        self.starting_totals: tuple[int, ...] = tuple(starts[0].tolist())
        if target_reached(game, starts)[0]:
            raise ValueError(
                f"With the totals {list(self.starting_totals)}, the match is already over. "
                "Give the totals before its last deal, or a higher target=."
            )
        self.finished: tuple[Deal, ...] = ()
        self._started = time()
        self._ending: Text | None = None
        numbers = np.array([checks.whole("number", number, 0, 2**31 - 1)], dtype=np.intp)
        sheet = ScoreSheets(game, self.seed, numbers, game.dealer_by_lot)
        sheet.totals = starts
        if dealer is not None:
            sheet.dealer = dealers
        self._sheets = [sheet]  # at the start, and after each deal
        self.deal = Deal(sheet.next_deals())

    def play(self, move: Move | str) -> Self:
        """Make `move` in the current deal, deal again if that ends it, and return the match."""
        seconds = time() - self._started
        return self._play(move, self.minutes is not None and seconds >= self.minutes * 60)

    def undo(self) -> Self:
        """Take back the last move, into the deal before if need be, and return the match."""
        if self.deal.previous is None and not self.finished:
            raise ValueError("There is no move to take back.")
        if self.is_over or self.deal.previous is None:
            self.deal, self.finished = self.finished[-1], self.finished[:-1]
            self._sheets.pop()
            self._ending = None
        self.deal = self.deal.previous or self.deal
        return self

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total after the finished deals."""
        return tuple(self._sheets[-1].totals[0].tolist())

    @property
    def score_sheet(self) -> tuple[SheetRow, ...]:
        """One row for each finished deal."""
        rows, rule = [], self.game.narrator.cites.match
        for deal, sheet in zip(self.finished, self._sheets[1:], strict=True):
            sums = tuple(map(add, deal.totals, deal.scores))
            totals = tuple(sheet.totals[0].tolist())
            notes = tuple(
                BECOMES(seat=Seat(seat), before=before, after=after).under(rule)
                for seat, (before, after) in enumerate(zip(sums, totals, strict=True))
                if before != after
            )
            rows.append(SheetRow(deal.scores, sums, totals, notes))
        return tuple(rows)

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self._ending is not None

    @property
    def cut_short(self) -> bool:
        """C6: whether the match was stopped only because it had gone on for too long."""
        return self._ending == CUT_SHORT(n=len(self.finished))

    @property
    def winners(self) -> tuple[int, ...]:
        """C6: the seats with the best total. Empty until the match is over."""
        best = self.game.leaders(self._sheets[-1].totals)[0]
        return tuple(best.nonzero()[0].tolist()) if self.is_over else ()

    @property
    def told(self) -> tuple[Text, ...]:
        """Why the match ended and who won it. Empty until then."""
        if self._ending is None:
            return ()
        verdict = SHARE_MATCH if self.winners[1:] else Text("{seats} wins the match.")
        rule = verdict.rule or self._ending.rule
        return self._ending, verdict(seats=[*map(Seat, self.winners)]).under(rule)

    def save(self) -> str:
        """The match as one line of text, for `Match.load`."""
        if self._sheets[0].numbers.any():
            raise ValueError("Only the first match of a simulation can be saved.")
        # The moves are one number. Each of its digits chooses among the legal moves.
        number = count = 0
        for deal in reversed(self.finished if self.is_over else (*self.finished, self.deal)):
            for point, (_, move) in zip(deal.steps[-2::-1], deal.history[::-1], strict=True):
                number = number * len(point.legal_moves) + sorted(point.legal_moves).index(move)
                count += 1
        seconds = round(time() - self._started) if self.minutes else 0
        clock = self.minutes, seconds, self._ending is TIME_IS_UP
        totals = self.starting_totals if any(self.starting_totals) else None
        start = {"totals": totals, "dealer": self.first_dealer}
        extras = {key: value for key, value in start.items() if value is not None}
        fields = [saved_name(self.game), self.game.options, self.seed, self.deals, *clock, count]
        return encode(fields, extras, number.to_bytes((number.bit_length() + 7) // 8))

    @classmethod
    def load(cls, line: str, variant: Game[Any] | None = None) -> Self:
        """The match that `save` wrote as `line`. Its clock goes on from where it stopped.

        A line holds no code, so a match of your own subclass needs that game as its `variant`.
        """
        fields, extras, moves = decode(line)
        try:
            name, options, seed, deals, minutes, seconds, time_was_up, count = fields
            kind: Any = type(variant) if " " in name else cls.games[name]
            if hasattr(kind, "by_rank"):  # the oldest lines do not name this option
                options = {"by_rank": False} | options
            if saved_name(game := kind(**options)) != name:
                raise KeyError(name)
            start: Any = {key: extras.get(key) for key in ("totals", "dealer")}
            match = cls(game, seed, deals=deals, minutes=minutes, **start)
            match._started -= checks.whole("seconds", seconds, 0, 2**40)
            number = int.from_bytes(moves)
            for moves_left in reversed(range(checks.whole("moves", count, 0, 500_000))):
                number, digit = divmod(number, len(match.deal.legal_moves))
                match._play(sorted(match.deal.legal_moves)[digit], time_was_up and not moves_left)
        except (ValueError, TypeError, KeyError, AttributeError, ZeroDivisionError):
            own, is_variant, _ = str(fields[0] if fields else "").partition(" ")
            raise ValueError(_OWN_VARIANT(game=own) if is_variant else DAMAGED) from None
        return match

    def _play(self, move: Move | str, time_is_up: bool) -> Self:
        if self.is_over:
            raise IllegalMove(" ".join(map(str, self.told)) + " Start a new Match to play on.")
        self.deal = deal = self.deal.play(move)
        if deal.is_over:
            sheet = self._sheets[-1].copy()
            won = np.isin(np.arange(self.game.players), deal.winners)
            sheet.enter(np.array([deal.scores], dtype=np.int32), won[None])
            self._sheets.append(sheet)
            self.finished += (deal,)
            self._ending = self._reason_to_end(time_is_up)
            if not self.is_over:
                self.deal = Deal(sheet.next_deals())
        return self

    def _reason_to_end(self, time_is_up: bool) -> Text | None:
        game, played = self.game, len(self.finished)
        if ending := [total for total in self.totals if truth(game.ends_match, total)]:
            reason = TOTAL_ENDS if overrides(game, "ends_match") else TARGET_REACHED
            return reason(target=game.target, total=ending[0]).under(game.narrator.cites.match)
        if played == self.deals:
            return Text(
                "The match ends after {n} deal.", "The match ends after {n} deals.", rule="C6"
            )(n=played)
        if time_is_up:
            return TIME_IS_UP
        if played == (MOST_DEALS if self.deals or self.minutes else CUT_SHORT_AFTER):
            return CUT_SHORT(n=played)
        return None

    def __repr__(self) -> str:
        status = " ".join(map(str, self.told)) or f"deal {len(self.finished) + 1} in play"
        return f"<Match of {self.game!r}: totals {list(self.totals)}; {status}>"


@lru_cache(maxsize=32)
def saved_name(game: Game[Any]) -> str:
    """The name of a game in a saved line. A variant's ends in a checksum of its rule sheet."""
    name = type(game).__name__
    if Match.games.get(name) is type(game):
        return name
    return f"{name} {zlib.crc32(str(game.rule_sheet()).encode()):08x}"
