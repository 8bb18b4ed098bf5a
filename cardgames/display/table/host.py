"""Does what the people at a table ask for. It knows no widget, so it is tested without one."""

from dataclasses import replace
from typing import Any

from cardgames.analysis.advice import Advice, Mistake, advise, review
from cardgames.analysis.lineup import ask
from cardgames.display.table import forms, words
from cardgames.display.table.forms import Refused
from cardgames.display.table.preferences import Preferences
from cardgames.display.table.sitting import Sitting
from cardgames.engine.deal import Deal
from cardgames.engine.match import Match
from cardgames.language import Text, verbatim

# These mean something else one move later, so they must come from the table as it stands.
POSITION_BOUND = ("move", "bot", "reveal")


def failure(error: BaseException) -> Text:
    """An error as a message on the table. Jupyter would send it to a log that nobody reads."""
    return words.FAILED(
        error=str(error) if isinstance(error, ValueError | TypeError) else repr(error)
    )


class Host:
    """A Sitting, with the wishes of its people and the table's answer to their last request."""

    def __init__(
        self, start: Match | Deal, wishes: Preferences, offers_games: bool = False
    ) -> None:
        self.wishes = wishes
        self.offers_games = offers_games
        self.sitting = Sitting(start, wishes)
        self.earlier: Sitting | None = None
        self.message: Text | None = None
        self.advice: Advice | None = None
        self.mistakes: tuple[Mistake, ...] | None = None
        self.request = ""
        self.requests = 0
        self.token = 0
        self._shown = self.sitting.shown
        self._hide_answers()

    def act(self, action: str, value: Any, token: int) -> None:
        """Does `action`, asked for on the frame `token`. What goes wrong becomes the `message`."""
        self.request, self.requests, self.message = action, self.requests + 1, None
        # The match may have been moved on from a cell, or at another table.
        self._notice_changes()
        if action in POSITION_BOUND and token != self.token:
            return
        try:
            getattr(self, f"_do_{action}")(value)
        except Refused as refusal:
            self.message = refusal.args[0]
        except (Exception, KeyboardInterrupt) as error:
            self.message = failure(error)
        self._notice_changes()

    @property
    def bot_may_move(self) -> bool:
        """Whether the browser should ask for a bot's move: not if a bot has just failed."""
        failed = self.request == "bot" and self.message is not None
        return self.sitting.bot_is_due and not self.wishes.projector and not failed

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back, or a match that a new one has just replaced."""
        return self.sitting.can_undo or not (self.earlier is None or self.sitting.has_begun)

    def _hide_answers(self) -> None:
        """A class should guess before it sees, so on a projector the odds wait to be asked for."""
        if self.wishes.projector and self.wishes.odds:
            self.wishes = replace(self.wishes, odds=False)

    def _notice_changes(self) -> None:
        if self._shown is not self.sitting.shown:
            self._shown, self.token, self.advice = self.sitting.shown, self.token + 1, None
            self._hide_answers()
        if not self.sitting.shows_turn:
            self.advice = None
        if not (self.sitting.deal.is_over and self.sitting.open_seats):
            self.mistakes = None

    def _do_move(self, move: str) -> None:
        sitting = self.sitting
        if not sitting.can_move:
            raise Refused(words.NOT_YOUR_TURN if sitting.is_live else words.ONLY_LOOKING)
        names = self.wishes.seat_names(sitting.game.players)
        if reason := sitting.deal.why_not(move, self.wishes.language, names):
            raise Refused(verbatim(reason))
        sitting.play(move)

    def _do_bot(self, _: object) -> None:
        if self.sitting.bot_is_due:
            self.sitting.play(ask(self.wishes.bot, self.sitting.deal))
            self.sitting.opponents_met.add(self.wishes.level)

    def _do_undo(self, _: object) -> None:
        if self.sitting.can_undo:
            self.sitting.undo()
        elif self.earlier and self.can_undo:
            self.sitting, self.earlier = self.earlier, None
            self.sitting.seat(self.wishes)

    def _do_next(self, _: object) -> None:
        self.sitting.deal_again()

    def _do_back(self, _: object) -> None:
        self.sitting.look(len(self.sitting.shown.history) - 1)

    def _do_forward(self, _: object) -> None:
        if self.sitting.is_live:
            self._do_bot(None)
        else:
            self.sitting.look(len(self.sitting.shown.history) + 1)

    def _do_look(self, step: int | str) -> None:
        self.sitting.look(int(step))

    def _do_reveal(self, _: object) -> None:
        self.sitting.reveal(True)

    def _do_cover(self, _: object) -> None:
        self.sitting.reveal(False)

    def _do_odds(self, _: object) -> None:
        self.wishes = replace(self.wishes, odds=not self.wishes.odds)

    def _do_hint(self, _: object) -> None:
        deal = self.sitting.shown
        if deal.turn is not None and self.sitting.shows_turn:
            self.advice = advise(deal.view(deal.turn))

    def _do_review(self, seat: int | str) -> None:
        if self.sitting.deal.is_over:
            self.mistakes = review(self.sitting.deal, int(seat))

    def _do_set(self, answers: forms.Json) -> None:
        game = self.sitting.game
        if "game" in answers:
            self._begin(Match(forms.game_field(game).read(answers["game"])()))
        self.wishes = forms.changed(self.wishes, game, answers)
        self.sitting.seat(self.wishes)
        self._hide_answers()

    def _do_new(self, _: object) -> None:
        self._do_start({})

    def _do_start(self, answers: forms.Json) -> None:
        if self.sitting.match:
            self._begin(*forms.new_match(self.sitting.match, answers))

    def _do_resume(self, answers: forms.Json) -> None:
        self._begin(Match.load(answers["line"]))

    def _begin(self, match: Match, student: int | None = None) -> None:
        # Kept for Undo, so that a slip of the finger loses no match.
        if self.sitting.has_begun:
            self.earlier = self.sitting
        self.sitting = Sitting(match, self.wishes, student)
        self.mistakes = None
