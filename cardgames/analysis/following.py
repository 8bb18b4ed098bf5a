"""Following a deal that is played with real cards, from one hand and the moves that all saw.

The moves, called the story, are replayed by the game's own rules. The hidden hands are made up
again at every move to agree with the story so far. They never reach the view that is returned.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from reprlib import repr as brief
from typing import Any, NamedTuple, cast

import numpy as np

from cardgames import checks
from cardgames.analysis import hidden_cards
from cardgames.analysis.hidden_cards import TABLE, HiddenCards, TrialLayout
from cardgames.cards import Card, Cards, Move
from cardgames.engine import Game, Ints, Points, View, rng, words
from cardgames.engine.batch import LONGEST_DEAL, Batch
from cardgames.engine.deal import Deal, IllegalMove, unused, whole_pack
from cardgames.language import Seat, verbatim
from cardgames.reading import read_cards, read_moves

_VERBS = {
    r"(?:draws?|drew)(?: (?:a|one) card)?": "draw",
    r"(?:takes?|took)(?: the trick)?": "take",
    r"pass(?:es|ed)": "pass",
    r"call(?:s|ed)? bridge": "bridge",
    r"play(?:s|ed)?|then": "",
}
WrittenMove = tuple[int | None, Move]  # a move of the story, after its seat if the story gives it


def read_story(moves: object, names: Sequence[str], me: int) -> list[WrittenMove]:
    """The moves in one text, or in a list of texts, moves and (seat, move) pairs.

    A move may follow its player's seat ("1:"), one of the `names`, or "I", "me" or "you".
    """
    items = [moves] if isinstance(moves, str) else checks.listed("moves", moves, "'KS 4H draw'")
    seats = {"i": me, "me": me, "you": me}
    seats |= {f"seat {seat}": seat for seat in range(len(names))}
    seats |= {_plain(name): seat for seat, name in enumerate(names)}
    story: list[WrittenMove] = []
    for item in items:
        if isinstance(item, tuple | list) and len(item) == 2:
            item = f"{checks.whole('The seat of a move', item[0], 0, len(names) - 1)}:{item[1]}"
        if not isinstance(item, str):
            raise TypeError(f"A move is text such as 'QH', '1:QH' or 'draw', not {brief(item)}.")
        is_too_long = len(item) > 40 * LONGEST_DEAL
        story += [] if is_too_long else _read(item, seats, len(names))
        if is_too_long or len(story) > LONGEST_DEAL:
            raise ValueError(f"A deal has at most {LONGEST_DEAL:,} moves, in 200,000 characters.")
    return story


def _plain(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text).casefold()).strip()


def _read(text: str, seats: dict[str, int], players: int) -> Iterator[WrittenMove]:
    text = re.sub(r"(?<![^\s,;])\d+[.)]", " ", _plain(text))  # the numbers of a numbered list
    known = "|".join(map(re.escape, sorted(seats, key=len, reverse=True)))
    label = rf"(?<![\w+>-])((?:{known})(?!\w| of )(?: ?:)?|\w+ ?:)"  # Jack is no "jack of clubs"
    first, *rest = re.split(label, text)
    yield from ((None, move) for move in _moves(first))
    for written, part in zip(rest[::2], rest[1::2], strict=True):
        name = written.rstrip(" :")
        seat = int(name) if re.fullmatch("[0-9]", name) else seats.get(name, players)
        if seat >= players:
            raise ValueError(
                f"Nobody here is called {brief(name)}. Before a move, write a player's name, "
                f"or a seat from 0 to {players - 1} and a colon."
            )
        for place, move in enumerate(_moves(part)):
            yield None if place else seat, move


def _moves(text: str) -> tuple[Move, ...]:
    for verb, code in _VERBS.items():
        text = re.sub(rf"\b(?:{verb})\b", code, text)
    # A line ends a move, so that an error can quote just the part that is wrong.
    return tuple(move for part in re.split("[\n;]", text) for move in read_moves(part.strip()))


class Reading(NamedTuple):
    """One way in which the story may have gone up to `move`. `before` is the step before."""

    batch: Batch
    cards: HiddenCards
    number: int = 0
    before: Reading | None = None
    move: Move = Move("pass")
    ruled_out: frozenset[Card] = frozenset()  # cards with which the move would have been illegal
    drawers: Sequence[int] = ()  # the seat that got each card drawn
    not_drawn: frozenset[Card] = frozenset()  # cards that cannot have been drawn

    @property
    def turn(self) -> int:
        return int(self.batch.state.turn.item())

    def back(self) -> Iterator[tuple[Reading, Reading]]:
        """The readings before and after each move, the last move first."""
        reading = self
        while reading.before is not None:
            yield reading.before, reading
            reading = reading.before


class Refusal(NamedTuple):
    """Why a reading fails, and the number of the move to blame."""

    number: int
    message: str


def follow(
    game: Game[Any],
    hand: Iterable[str],
    moves: Iterable[str | tuple[int, str]] = "",
    table: Iterable[str] = "",
    *,
    seat: int = 0,
    dealer: int | None = None,
    totals: Sequence[int] | None = None,
    names: Sequence[str] | None = None,
) -> View:
    """The view of a deal with real cards, from the `hand` that you hold now and all `moves`.

    A move may say whose it is, by seat or by one of the `names`: "1:7H", "Ana: draw". `table`
    has the cards turned up at the deal. A story that cannot be true raises IllegalMove.
    """
    follower = Follower(game, hand, seat, names)
    story = read_story(moves, follower.names, follower.seat)
    return follower.view(story, _dealt(game, read_cards(table), *game.seating(dealer, totals)))


class Follower:
    """Follows a story for the player who sits at `seat` and now holds `hand`."""

    def __init__(self, game: Game[Any], hand: object, seat: object, names: object) -> None:
        self.game, self.hand = game, read_cards(hand)
        self.seat = checks.whole("seat", seat, 0, game.players - 1)
        self.names = _read_names(names, game.players)
        self.not_in_hand = unused(game, self.hand)

    def view(self, story: list[WrittenMove], start: Reading) -> View:
        """The view after the story, or IllegalMove if it cannot be true."""
        readings = [start]
        for done, (seat, move) in enumerate(story):
            on_turn = [reading for reading in readings if reading.turn == seat]
            tried = [(r, after) for r in on_turn or readings for after in self._play(r, move, seat)]
            readings = [after for _, after in tried if isinstance(after, Reading)]
            if not readings:
                rest = [later for _, later in story[done:]]
                raise _furthest(self._played_from_hand(r, rest) or why for r, why in tried)
            if len(readings) > 32:  # They multiply if the story does not say who moved after draws.
                raise self._unclear(readings)
        refusals = [self._show_hand(reading) for reading in readings]
        if all(refusals):
            raise _furthest(refusals)
        return self._view([r for r, refusal in zip(readings, refusals, strict=True) if not refusal])

    def _play(self, reading: Reading, move: Move, by: int | None) -> list[Reading] | list[Refusal]:
        """Each way for the move to turn out, or why it cannot be made."""
        seat, cards = reading.turn, reading.cards.copy()
        if reason := self._plainly_impossible(reading, move, by):
            return [self._refusal(reading, move, reason)]
        if (ruled_out := hidden_cards.ruled_out(reading.batch, move)) is None:
            return [self._refusal(reading, move, hidden_cards.objection(reading.batch, move))]
        if move.card and not cards.shows(seat, move.card):
            return [self._refusal(reading, move, self._cannot_hold(reading, move.card))]
        example = [card for card in cards.hand(seat) if card in ruled_out][:1]
        if not cards.lacks(seat, ruled_out):
            reason = (
                f"However the hidden cards lie, that hand has one that forbids it, such "
                f"as {example[0]!r}. {hidden_cards.objection(reading.batch, move, example)}"
            )
            return [self._refusal(reading, move, reason)]

        hands = [[*cards.hand(other)] for other in range(self.game.players)]
        hands[seat] += filter(None, [move.card])
        found, before = [], hidden_cards.holding(reading.batch, hands)
        for batch, not_drawn, old, new in hidden_cards.outcomes(before, move):
            known = cards.copy()
            possible = all(known.draws(drawer, not_drawn) for drawer in old)
            if new:
                pile = Counter([*_face_up(reading.batch), *filter(None, [move.card])])
                known.new_stock((pile - Counter(_face_up(batch))).elements())
            if possible and all(known.draws(drawer, not_drawn) for drawer in new):
                batch = hidden_cards.holding(batch, map(known.hand, range(self.game.players)))
                shown = move, ruled_out, old + new, not_drawn
                found.append(Reading(batch, known, reading.number + 1, reading, *shown))
        return found

    def _plainly_impossible(self, reading: Reading, move: Move, seat: int | None) -> str | None:
        """Why the move is impossible, if that can be seen without knowing any hand."""
        game = self.game
        if reading.batch.state.over.item():
            return str(words.IS_OVER.under(game.narrator.cites.end))
        if seat not in (None, reading.turn):
            return f"The story gives it to {self.names[seat or 0]}, who is not on turn. (C1)"
        if not move.card and move not in game.actions:
            return self._citing_rule(f"This game has no “{move!r}”.")
        if move.card and move.card not in game.numbering.of_card:
            return f"The pack of this game has no {move.card!r}. (C3)"
        if move.card and move.card not in reading.cards.hidden:
            number = [n for n, card in _played(reading) if card == move.card][-1]
            where = f"was played at move {number}" if number else "was turned up at the deal"
            return f"{move.card!r} {where}, and the pack has no other. (C3)"
        return None

    def _cannot_hold(self, reading: Reading, card: Card) -> str:
        name = self.names[reading.turn]
        if not (clash := self._contradiction(reading, reading.turn, [card])):
            return self._citing_rule(f"The moves so far leave no way for {name} to hold {card!r}.")
        before, move, rule = clash
        earlier = f"Move {before.number + 1} ({move!r})"
        return f"{earlier} ruled it out, and too few cards have come to that hand since. {rule}"

    def _contradiction(
        self, reading: Reading, seat: int, held: Sequence[Card]
    ) -> tuple[Reading, Move, str] | None:
        """The seat's first move that its later cards contradict, given what it has drawn since."""
        later, draws, first = list(held), list[frozenset[Card]](), None
        for before, after in reading.back():
            draws += [after.not_drawn] * after.drawers.count(seat)
            if before.turn == seat:
                forbidden = [card for card in later if card in after.ruled_out]
                supply = sum(not not_drawn.issuperset(forbidden) for not_drawn in draws)
                if len(forbidden) > supply:
                    first = before, after.move, dict.fromkeys(forbidden)
                later += filter(None, [after.move.card])
        return first and (*first[:2], hidden_cards.objection(first[0].batch, *first[1:]))

    def _played_from_hand(self, reading: Reading, rest: Sequence[Move]) -> Refusal | None:
        """Refuse a move that played a card you still hold, unless the `rest` could return it."""
        left = self.not_in_hand.copy()
        for number, card in _played(reading):
            left[card] -= 1
            if left[card] < 0 and not hidden_cards.could_renew(reading.batch, rest):
                reason = f"{card!r} is in your hand, and the pack has no other. (C3)"
                for before, after in reading.back():
                    if after.number == number:
                        return self._refusal(before, after.move, reason)
                return Refusal(0, f"{card!r} cannot have been turned up. {reason}")
        return None

    def _show_hand(self, reading: Reading) -> Refusal | None:
        """Put the typed hand in its place, or say why it cannot be there."""
        if refusal := self._played_from_hand(reading, []):
            return refusal
        size, end = reading.batch.cards.hands.sizes()[0, self.seat], reading.number + 1
        if len(self.hand) <= size and (clash := self._contradiction(reading, self.seat, self.hand)):
            before, move, rule = clash
            reason = f"Your cards show that you could not do that. {rule}"
            return self._refusal(before, move, reason)
        if len(self.hand) != size:
            cards = f"{size} card{'s' * bool(size != 1)}"
            reason = f"After the deal and these moves you hold {cards}, but your hand lists"
            return Refusal(end, f"{reason} {len(self.hand)}. Give those that you hold now. (C2)")
        for card in self.hand:
            if not reading.cards.shows(self.seat, card):
                reason = f"These moves leave no way for you to hold {card!r} with your other cards."
                return Refusal(end, self._citing_rule(reason))
        return None

    def _view(self, readings: list[Reading]) -> View:
        if len({tuple(_seats(reading)) for reading in readings}) == 1:
            # A drawn card that fits is played at once, so a story that stops here says it did not.
            moved_on = [r for r in readings if r.before is not None and r.turn != r.before.turn]
            readings = moved_on or readings
        if readings[1:]:
            raise self._unclear(readings)
        (last,) = readings
        hands = [[*last.cards.hand(seat)] for seat in range(self.game.players)]
        hands[self.seat] = list(self.hand)
        batch = hidden_cards.holding(last.batch, hands)
        if self.hand:  # H1 asks for the card that was dealt last
            last_card = self.game.numbering.all_bits[self.game.numbering.numbers(self.hand[-1:])]
            cast(TrialLayout, batch.cards).could_be_last = last_card
        path = [last._replace(batch=batch), *(before for before, _ in last.back())]
        deal = Deal(path.pop().batch)
        for reading in reversed(path):
            deal = Deal(reading.batch, deal, self.game.numbering.of_move[reading.move])
        return deal.view(self.seat)

    def _unclear(self, readings: list[Reading]) -> ValueError:
        moves = [after.move for _, after in readings[0].back()][::-1]
        for number, (move, *seats) in enumerate(zip(moves, *map(_seats, readings), strict=True), 1):
            if len(set(seats)) > 1:
                one, other, *_ = (self.names[seat] for seat in sorted(set(seats)))
                return ValueError(
                    f"Who made move {number} ({move!r}), {one} or {other}? After each draw, say "
                    f"who moves next, as in “{one}: {move}”."
                )
        return ValueError("In this game the hidden cards change more than the moves can tell.")

    def _refusal(self, reading: Reading, move: Move, reason: str) -> Refusal:
        number, name = reading.number + 1, self.names[reading.turn]
        who = "" if reading.batch.state.over.item() else f"{name}: "
        return Refusal(number, f"Move {number} ({who}{move!r}) cannot be right. {reason}")

    def _citing_rule(self, sentence: str) -> str:
        return str(verbatim(sentence).under(self.game.narrator.cites.turn))


def _read_names(names: object, players: int) -> list[str]:
    if names is None:
        return [str(verbatim(Seat(seat))) for seat in range(players)]
    given = names.split(",") if isinstance(names, str) else checks.listed("names", names, "['Ana']")
    found = [str(name).strip() for name in given]
    if not all(found) or len(found) != players or len(set(map(str.casefold, found))) != players:
        raise ValueError(f"Give {players} different names, one for each seat, with commas.")
    return found


def _dealt(game: Game[Any], table: Cards, dealer: Ints, totals: Points) -> Reading:
    """The start of a deal in which the cards of `table` were turned up."""
    key = rng.deal_keys(0, np.zeros(1, dtype=np.intp))
    usual = Batch.dealt(game, key, dealer, totals).cards
    if len(table) != (count := usual.face_up.sizes().item()):
        turned_up = "1 card is" if count == 1 else f"{count} cards are"
        problem = f"{turned_up} turned up at the deal, but table= lists {len(table)}."
        if not count:
            problem = "No card is turned up here, so leave out table=. Played cards are moves."
        raise ValueError(str(verbatim(problem).under(game.narrator.cites.turn_up)))
    rest, dealt = list(unused(game, table).elements()), usual.top.item() - count
    order = whole_pack(game, [*rest[:dealt], *table, *rest[dealt:]])
    batch = Batch.dealt(game, key, dealer, totals, order)
    batch.cards = TrialLayout(batch.cards, game.players)
    cards = HiddenCards(game.pack, game.players)
    for card in table:
        cards.draws(TABLE)
        cards.shows(TABLE, card)
    for seat in np.arange(game.players).repeat(batch.cards.hands.sizes()[0]).tolist():
        cards.draws(seat)
    return Reading(batch, cards)


def _played(reading: Reading) -> list[tuple[int, Card]]:
    """The cards that lie face up, each with its move's number, or 0 if it was turned up."""
    played = [(after.number, after.move.card) for _, after in reading.back() if after.move.card]
    face_up = _face_up(reading.batch)
    played = played[: len(face_up)][::-1]
    turned_up = Counter(face_up) - Counter(card for _, card in played)
    return [(0, card) for card in turned_up.elements()] + played


def _face_up(batch: Batch) -> Cards:
    return batch.cards.face_up.cards()[0]


def _seats(reading: Reading) -> list[int]:
    return [before.turn for before, _ in reading.back()][::-1]


def _furthest(refusals: Iterable[Any]) -> IllegalMove:
    """The error for the reading that got furthest."""
    return IllegalMove(max(refusals, key=lambda refusal: refusal.number).message)
