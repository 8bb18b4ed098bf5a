"""The state of a table: who may move, whose cards show, and which move is being looked at."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from cardgames.analysis.bots import Opponents, Player, read_opponents
from cardgames.cards import Move
from cardgames.display.table.preferences import BOT_NAMES, HOME_MADE, Preferences
from cardgames.engine import Deal, Game, Match
from cardgames.engine.saved_lines import table_of, with_table
from cardgames.engine.words import TO_MOVE
from cardgames.language import Text

HUMAN, UNKNOWN = "human", "unknown"


class TableState:
    """One match, or one prepared deal, with people in some seats and bots in the rest."""

    def __init__(self, start: Match | Deal, preferences: Preferences) -> None:
        self.match = start if isinstance(start, Match) else None
        self._first = start if isinstance(start, Deal) else start.deal
        self.game = self._first.game
        self.is_replay = self.match is None and self._first.is_over  # a deal to step through
        # The moves of a prepared deal that were made before it came to the table.
        self.moves_given = 0 if self.match else len(self._first.history)
        self.preferences, self.names = preferences, preferences.seat_names(self.game.players)
        self.code = self.match.seed if self.match and isinstance(self.match.seed, str) else ""
        self.student: int | None = None
        # For each seat, who has moved for it: HUMAN, UNKNOWN or a level of bot.
        self.played_by: list[set[str]] = [set() for _ in range(self.game.players)]
        if self.match and (self.match.finished or self.match.deal.history):
            self.note_unknown_players()
        self.awaits_people = False  # until the table is told how many people a saved line has
        self.revealed, self._position = False, self._first
        # A match deals again at once, but its players want to see how the last deal ended.
        self._ended: Deal | None = None
        self._looking: int | None = 0 if self.is_replay else None  # the move being looked at
        # By the number of each move: the deal that it led to, and its player or its commentary.
        self._made_by: dict[int, tuple[Deal, Player]] = {}
        self._commentary: dict[int, tuple[Deal, str]] = {}

    @classmethod
    def load(
        cls,
        line: str,
        usual: Preferences,
        given: Mapping[str, Any],
        variant: Game[Any] | None = None,
    ) -> Self:
        """The table of a saved line. `given` overrides the line, and `usual` fills its gaps."""
        match, table = Match.load(line, variant), table_of(line) or {}
        saved = {name: table[name] for name in vars(usual) if name in table}
        if saved.get("opponents") == HOME_MADE:
            del saved["opponents"]
        state = cls(match, replace(usual, people=(0,)).updated(saved | {**given}, match.game))
        state.awaits_people = not (table or "people" in given or match.is_over)
        if table:
            state.code, state.student = table["code"], table["student"]
            state.played_by = [set(movers) for movers in table["played_by"]]
        if table.get("between_deals") and match.finished and not match.deal.history:
            state._ended = match.finished[-1]
        return state

    def save(self) -> str:
        """The line for `load`."""
        if self.match is None:
            raise ValueError("Only a match can be saved, and this table has a single deal.")
        if self.awaits_people:
            return self.match.save()
        table = self.preferences.saved() | {"code": self.code, "student": self.student}
        table["played_by"] = [sorted(movers) for movers in self.played_by]
        if self.deal is not self.match.deal:
            table["between_deals"] = True
        return with_table(self.match.save(), table)

    def say(self, text: Text) -> str:
        """`text` in the table's language, with its players' names."""
        return text.say(self.preferences.language, self.names)

    def commentary(self, step: int, deal: Deal) -> str:
        """Move `step`, which led to `deal`, in words. It is cached, as every frame repeats it."""
        if self._commentary.get(step, [None])[0] is not deal:
            said = [self.say(text) for text in deal.told if text.english != TO_MOVE.english]
            self._commentary[step] = deal, " ".join(said)
        return self._commentary[step][1]

    @property
    def people(self) -> tuple[int, ...]:
        """The seats of the people at this screen."""
        return self.preferences.people

    @property
    def deal(self) -> Deal:
        """The deal on the table, at its latest move."""
        if self.match is None:
            return self._position
        return self._ended if self._ended in self.match.finished[-1:] else self.match.deal

    @property
    def shown(self) -> Deal:
        """The deal at the move being looked at."""
        return self.deal if self._looking is None else self.deal.steps[: self._looking + 1][-1]

    @property
    def is_live(self) -> bool:
        """Whether the table shows a position in which the next move is yet to be made."""
        return self.shown is self.deal and not self.deal.is_over

    @property
    def near(self) -> int | None:
        """The seat at the near edge: the next person to play, or None if bots play alone."""
        turn = self.deal.turn or 0
        return min(self.people, key=lambda seat: (seat - turn) % self.game.players, default=None)

    @property
    def is_covered(self) -> bool:
        """Whether cards that could be shown are waiting for someone to ask."""
        has_friends = len(self.people) > 1 and not self.deal.is_over
        return not self.revealed and (self.preferences.projector or has_friends)

    @property
    def can_reveal(self) -> bool:
        """Whether there are cards that the person at the screen has a right to see."""
        is_theirs = self.deal.is_over or len(self.people) == 1 or self.deal.turn in self.people
        return is_theirs and not self.awaits_people

    @property
    def open_seats(self) -> tuple[int, ...]:
        """The only seats whose cards may leave Python."""
        if self.is_covered or not self.can_reveal:
            return ()
        if self.deal.is_over:
            return tuple(range(self.game.players))
        return () if self.near is None else (self.near,)

    @property
    def shows_turn(self) -> bool:
        """Whether the seat on turn has its cards showing, so that hints and odds leak nothing."""
        return self.shown.turn in self.open_seats

    @property
    def can_move(self) -> bool:
        """Whether the person whose cards show is to move now."""
        return self.is_live and self.shows_turn

    @property
    def bot_is_due(self) -> bool:
        """Whether a bot is to move now."""
        return self.is_live and self.deal.turn not in self.people and not self.awaits_people

    @property
    def can_undo(self) -> bool:
        """Whether a person's move can be taken back: not once friends may have seen all hands."""
        is_shown = self.deal.is_over and len(self.people) > 1
        return not (self.awaits_people or is_shown) and self._last_own_step() is not None

    @property
    def has_begun(self) -> bool:
        """Whether a person has moved, or there is a score to lose."""
        return self.can_undo or bool(self.match and (self.match.finished or any(self.match.totals)))

    def opponents(self, seat: int) -> Opponents:
        """The opponents of `seat`, for the coach, and the move since which they have played."""
        seats = [self._player(other) for other in range(self.game.players)]
        known = read_opponents(None if self.is_replay else seats, self.deal.view(seat))
        by_others = [
            step
            for step, (mover, _) in enumerate(self.deal.history, 1)
            if mover in known.bots and not self._was_made_by_its_bot(step, mover)
        ]
        return replace(known, since=max(by_others, default=0), called=BOT_NAMES)

    def prefer(self, preferences: Preferences) -> None:
        """Puts `preferences` into force, and covers the cards if other eyes are now on them."""
        if preferences.people != self.people or preferences.projector != self.preferences.projector:
            self.revealed = False
            self._looking = self._looking if self.deal.is_over else None
        self.preferences, self.names = preferences, preferences.seat_names(self.game.players)
        self._commentary.clear()

    def note_unknown_players(self) -> None:
        """Records that moves were made away from this table."""
        for movers in self.played_by:
            movers.add(UNKNOWN)

    def play(self, move: Move | str) -> None:
        """Makes `move` for the seat on turn."""
        before = self.deal
        if self.match:
            self.match.play(move)
            if self.match.finished and self.match.finished[-1].previous is before:
                self._ended = self.match.finished[-1]
        else:
            self._position = before.play(move)
        mover = HUMAN if before.turn in self.people else self.preferences.level
        self.played_by[before.turn or 0].add(mover)
        self._made_by[len(before.history) + 1] = self.deal, self._player(before.turn or 0)
        self._moved_on(before)

    def undo(self) -> None:
        """Takes back the last move by a person, and the bots' moves since."""
        before, earlier = self.deal, self._last_own_step() or self.deal
        self._position = earlier
        while self.match and self.match.deal is not earlier:
            self.match.undo()
        self._moved_on(before)

    def deal_again(self) -> None:
        """Goes on to the match's next deal, or back to the prepared position."""
        self._position, self._ended, self.revealed = self._first, None, False
        self._looking = 0 if self.is_replay else None

    def look(self, step: int) -> None:
        """Shows the deal after `step` moves."""
        self._looking = max(step, 0) if step < len(self.deal.history) else None

    def _player(self, seat: int) -> Player:
        return None if seat in self.people else self.preferences.bot

    def _was_made_by_its_bot(self, step: int, seat: int) -> bool:
        led_to, player = self._made_by.get(step, (None, None))
        if led_to is self.deal.steps[step]:
            return player is self.preferences.bot
        # A saved line says only who has played a seat in the whole match.
        level = self.preferences.level
        return bool(self.match) and level != HOME_MADE and self.played_by[seat] == {level}

    def _moved_on(self, before: Deal) -> None:
        self._looking = None
        if len(self.people) > 1 and self.deal.turn != before.turn:
            self.revealed = False

    def _last_own_step(self) -> Deal | None:
        steps = self.deal.steps[self.moves_given : -1]
        return next((step for step in reversed(steps) if step.turn in self.people), None)
