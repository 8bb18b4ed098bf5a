"""One deal, which is a batch of one that never changes, and how to set it up from cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.cards import Card, Cards, Move
from cardgames.engine import rng, words
from cardgames.engine.arrays import Bits
from cardgames.engine.batch import Batch
from cardgames.engine.history import Record, Snapshot
from cardgames.engine.layout import Layout
from cardgames.engine.narrator import ScoreLine
from cardgames.engine.view import PublicFacts, View, ViewBatch
from cardgames.language import Seat, Text, verbatim
from cardgames.reading import read_cards, read_move, read_moves, read_suit

if TYPE_CHECKING:
    from cardgames.engine.game import Game


class IllegalMove(ValueError):
    """A move that the rules refuse. The message says why."""


class Step:
    """The public facts of the move that led from one Deal to the next, for a narrator."""

    def __init__(self, before: Deal, after: Deal) -> None:
        shown = cast(Record, after._snapshot.last).evidence[0]
        self.seat, self.move = Seat(shown.seat), after.game.numbering.moves[after._move]
        self.before, self.after = before._batch.state, after._batch.state
        self.table = before.table
        self.card = Cards(filter(None, [self.move.card]))  # the move's card, or no cards
        self.trick = Cards(self.table + self.card)
        self.drawn = shown.drawn  # by each seat
        self.renewed = bool(shown.renewed)
        self.cards_left = after.hand_sizes[shown.seat]
        self.points: list[int] = (self.after.points - self.before.points)[0].tolist()


class Deal(PublicFacts):
    """A deal at one point of play. `play` returns the next point and leaves this one as it is."""

    def __init__(
        self, batch: Batch, previous: Deal | None = None, move: int = 0, laid: Cards | None = None
    ) -> None:
        self.game: Game[Any] = batch.game
        self.previous = previous
        self.is_over: bool = batch.state.over.item()
        self.turn: int | None = None if self.is_over else batch.state.turn.item()
        self._batch = batch
        self._move = move
        self._laid = laid  # in a typed position, the cards that were played before it, in order
        self._legal: Bits = np.zeros((1, 1), np.uint64) if self.is_over else batch.legal()
        self.legal_moves = self.game.numbering.moves_of(self._legal)

    def play(self, move: Move | str) -> Deal:
        """The deal after `move`, or IllegalMove with the reason."""
        if not (isinstance(move, str) and move in self.legal_moves):
            if reason := self.why_not(move):
                raise IllegalMove(reason)
            move = read_move(move)
        batch = self._batch.copy()
        batch.play(move)
        return Deal(batch, self, self.game.numbering.of_move[move])

    def after(self, moves: Iterable[Move | str]) -> Deal:
        """The deal after several moves, given as a list or as one text: "KS draw Q♥ −3"."""
        codes = read_moves(moves) if isinstance(moves, str) else moves
        return reduce(Deal.play, checks.listed("moves", codes, "['KS', 'draw']"), self)  # type: ignore[arg-type]

    def why_not(
        self, move: Move | str, language: str = "en", names: Sequence[str] | None = None
    ) -> str | None:
        """Why `move` is refused, with the rule's number, or None if it is legal."""
        try:
            reason = self._objection(read_move(move, language))
        except ValueError as unreadable:
            reason = verbatim(unreadable)
        return reason.say(language, names) if reason else None

    def view(self, seat: int) -> View:
        """All that `seat` knows."""
        seat = checks.whole("The seat", seat, 0, self.game.players - 1)
        legal = self._legal if seat == self.turn else np.zeros_like(self._legal)
        seats = np.array([seat], dtype=np.intp)
        return ViewBatch(self._batch, self._snapshot, seats * 0, seats, legal).first()

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        return int(self._batch.state.dealer[0])

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score for the deal; before the end, as much of it as everyone can see."""
        batch = self._batch
        scores = batch.scores() if self.is_over else self.game.scores_so_far(batch.state)
        return tuple(scores[0].tolist())

    @cached_property
    def final_points(self) -> dict[str, list[int]]:
        """The game's `final_points` for each seat, by name. Empty until the deal is over."""
        parts = self.game.final_points(self._batch.state, self._batch.cards) if self.is_over else {}
        return {name: points[0].tolist() for name, points in parts.items()}

    @property
    def winners(self) -> tuple[int, ...]:
        """C7: the seats that won the deal. Empty until it is over."""
        if not self.is_over:
            return ()
        won = self.game.winners(self._batch.state, self._batch.cards, np.array([self.scores]))
        return tuple(won[0].nonzero()[0].tolist())

    @property
    def scoring(self) -> tuple[tuple[ScoreLine, ...], ...]:
        """For each seat, the lines that add up to its score. Empty until the deal is over."""
        seats = range(self.game.players if self.is_over else 0)
        return tuple(tuple(self.game.narrator.score_lines(self, seat)) for seat in seats)

    @property
    def hands(self) -> tuple[Cards, ...]:
        """Every hand, face up: for a replay, or for a lesson that looks behind the cards."""
        return tuple(self._batch.cards.hands.cards())

    @property
    def steps(self) -> tuple[Deal, ...]:
        """The deal at every point from its start to now."""
        steps = [self]
        while earlier := steps[-1].previous:
            steps.append(earlier)
        return tuple(reversed(steps))

    @cached_property
    def last_step(self) -> Step | None:
        """The public facts of the move that led here."""
        return Step(self.previous, self) if self.previous else None

    @cached_property
    def told(self) -> tuple[Text, ...]:
        """The last move in words, or the start of the deal. No hidden card is named."""
        if self.last_step:
            sentences = list(self.game.narrator.tell(self.last_step))
        elif self._laid is None:
            sentences = [words.DEALS(seat=Seat(self.dealer))]
            sentences += self.game.narrator.tell_start(self._batch.state, self.table)
        else:
            sentences = [words.TO_MOVE(seat=Seat(self.turn or 0))]
        if self.is_over:
            verdicts = words.NOBODY_WINS, words.WINS_DEAL, words.SHARE_DEAL
            sentences.append(verdicts[min(len(self.winners), 2)](seats=[*map(Seat, self.winners)]))
        return tuple(sentences)

    @property
    def commentary(self) -> tuple[str, ...]:
        """The whole deal so far in English, one line for the start and one for each move."""
        return tuple(" ".join(map(str, step.told)) for step in self.steps)

    @cached_property
    def _snapshot(self) -> Snapshot:  # type: ignore[override]
        if self.previous is None:
            return Snapshot(self._batch, laid=self._laid)
        if "_snapshot" not in vars(self.previous):
            # Make the earlier ones from the start, or a long deal would recurse too deep.
            for step in self.previous.steps:
                _ = step._snapshot
        return Snapshot(self._batch, self.previous._snapshot, np.array([self._move], dtype=np.intp))

    def _objection(self, move: Move) -> Text | None:
        game, legal, cites = self.game, self.legal_moves, self.game.narrator.cites
        if move in legal:
            return None
        if self.turn is None:
            return words.IS_OVER.under(cites.end)
        if move.card is None and move not in game.numbering.of_move:
            return words.NO_SUCH_MOVE(move=move, moves=legal).under(cites.turn)
        if move.card and move.card not in self.hands[self.turn]:
            seat = Seat(self.turn)
            return words.NOT_HELD(seat=seat, card=move.card, moves=legal).under(cites.turn)
        if move.card and (ways := [way for way in legal if way.card == move.card]):
            sentence = words.JUST_PLAY if ways == [Move(move.card)] else words.CHOOSE
            return sentence(card=move.card, moves=ways).under(cites.choice)
        reason = game.narrator.objection(self._batch.state, move, legal)
        return reason or words.NOT_NOW(move=move, moves=legal).under(cites.turn)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        """What two equal deals share: the cards, the key of later shuffles, and the moves."""
        arrays = b"".join(array.tobytes() for array in self._batch.arrays())
        return self.game, arrays, self.history, self.table

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.previous is None:
            return Deal, (self._batch, None, 0, self._laid)
        return Deal.after, (self.steps[0], [move.code for _, move in self.history])

    def __repr__(self) -> str:
        status = f"over, scores {[*self.scores]}" if self.is_over else f"seat {self.turn} to move"
        return f"<Deal of {self.game!r}: {status}; {self._snapshot.summary(0)}>"


def unused(game: Game[Any], cards: Iterable[Card]) -> Counter[Card]:
    """The cards of the pack that are not among `cards`. Raises if it lacks one of `cards`."""
    pack, used = Counter(game.pack), Counter(cards)
    for card, times in used.items():
        if card not in pack:
            ranks = " ".join(dict.fromkeys(card.rank for card in pack))
            raise ValueError(f"{card!r} is not in the pack of {game!r}, whose ranks are {ranks}.")
        if times > pack[card]:
            raise ValueError(f"{card!r} is there {times} times, but the pack has {pack[card]}.")
    return pack - used


def whole_pack(game: Game[Any], order: object) -> NDArray[np.uint8]:
    """`order` as one row of card numbers. Raises unless it is exactly the game's pack."""
    cards = read_cards(order)
    if missing := Cards(unused(game, cards).elements()):
        raise ValueError(
            f"The order must list all {len(game.pack)} cards, and it lacks {missing!r}. "
            "To set up only some cards, use game.position()."
        )
    return game.numbering.numbers(cards).astype(np.uint8)[None]


class Position:
    """What was typed about the table in `game.position`, which describes the arguments."""

    def __init__(self, game: Game[Any], table: object, gone: object, named: object, total: object):
        self.table, self.gone, self.total = read_moves(table), read_cards(gone), total
        self.named = None if named is None else read_suit(named)
        self.cards = Cards(move.card for move in self.table if move.card)  # on the table
        self.face_up = Cards(self.gone + self.cards)  # all the cards played, in order
        for move in self.table:
            if not move.card:
                raise ValueError(f"table= lists only cards, so leave out “{move!r}”.")
            if move.code != move.card and move not in game.numbering.of_move:
                raise ValueError(f"{move!r} is not a move of {game!r}. Write just {move.card!r}.")


def typed_hands(game: Game[Any], hand: object, others: object) -> list[Cards | None]:
    """Each seat's cards, or None where they are left to chance."""
    rest = [] if others is None else checks.listed("others", others, "['KS 4H', None]")
    if len(rest) > (seats := game.players - 1):
        raise ValueError(f"others lists {len(rest)} hands, but there are {seats} others.")
    rest += [None] * (seats - len(rest))
    hands = [read_cards(hand), *(None if cards is None else read_cards(cards) for cards in rest)]
    if () in hands:
        raise ValueError("Every hand needs at least one card, as in hand='KS QH 3D'.")
    return hands


def laid_out(
    game: Game[Any], hands: list[Cards | None], sizes: Any, face_up: Cards, stock: Cards, key: Bits
) -> Layout:
    """The typed cards in their places, and the rest shuffled into the open hands and stock."""
    numbering = game.numbering
    typed = [card for hand in hands for card in hand or ()]
    free = numbering.numbers(unused(game, [*typed, *face_up, *stock]).elements())
    free = rng.shuffled(key, free.astype(np.uint8))[0].astype(np.intp)
    if sizes is None:
        usual = max(1, min(len(hands[0] or ()), len(free) // max(hands.count(None), 1)))
        sizes = [len(hand) if hand else usual for hand in hands]
    sizes = checks.per_seat("hand_sizes", sizes, len(hands), 1, 200)
    needed = sum(size for size, hand in zip(sizes, hands, strict=True) if not hand)
    if needed > len(free):
        raise ValueError(f"The other hands need {needed} cards, but only {len(free)} are left.")

    # Stack the pack so that the cards come off it in the right order, and then deal them.
    order = [numbering.numbers(face_up)]
    for seat, (hand, size) in enumerate(zip(hands, sizes, strict=True)):
        if hand and len(hand) != size:
            raise ValueError(f"hand_sizes gives seat {seat} {size}, but its hand has {len(hand)}.")
        order.append(numbering.numbers(hand) if hand else free[:size])
        free = free if hand else free[size:]
    stacked = np.concatenate([*order, numbering.numbers(stock), free]).astype(np.uint8)
    cards = Layout(numbering, game.players, stacked[None], key.copy())
    for _ in face_up:
        cards.turn_up()
    for seat in np.arange(game.players).repeat(sizes).tolist():
        cards.draw(np.array([seat], dtype=np.intp), when=np.ones(1, dtype=np.bool_))
    return cards
