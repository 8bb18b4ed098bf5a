"""What a game is: options, cards, a turn order and scoring."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from functools import cached_property, partial
from typing import Any, ClassVar, Generic, NoReturn, Self, TypeVar, dataclass_transform, final

import numpy as np

from cardgames import checks
from cardgames.cards import Card, Cards, Move, pack
from cardgames.displayable import Displayable
from cardgames.engine import rng, rules
from cardgames.engine.arrays import Bits, Bools, Ints, Points, State
from cardgames.engine.batch import Batch
from cardgames.engine.deal import Deal, Position, laid_out, typed_hands, whole_pack
from cardgames.engine.history import Turn
from cardgames.engine.layout import Layout
from cardgames.engine.narrator import Narrator, Option
from cardgames.engine.numbering import Moves, Numbering
from cardgames.engine.rules import RuleError
from cardgames.engine.tactics import Tactics
from cardgames.engine.view import View
from cardgames.language import Text
from cardgames.reading import Seed, read_cards, read_seed

S = TypeVar("S", bound=State)
MOST_POINTS = 1_000_000


@dataclass_transform(frozen_default=True, eq_default=False)
class Game(ABC, Displayable, Generic[S]):
    """The rules of a game. Its annotated names are its options. A subclass must define `step`.

    A method that takes a `state` works on many deals at once. The others are plain functions.
    """

    players: int = 2
    target = 100
    built_in = True  # Each of the library's own games sets this again, and no variant does.
    title: ClassVar[Text]
    seat_range: ClassVar[range] = range(2, 11)
    actions: ClassVar[tuple[str, ...]] = ()  # the moves that play no card
    highest_wins: ClassVar[bool] = False
    dealer_by_lot: ClassVar[bool] = False
    card_rules: ClassVar[tuple[str, ...]] = ()  # the plain functions that a variant may override
    state_type: ClassVar[type[Any]] = State
    narrator_type: ClassVar[type[Narrator[Any]]] = Narrator
    tactics_type: ClassVar[type[Tactics[Any]]] = Tactics
    follow: ClassVar[Callable[..., View]]  # analysis.following.follow, which the package adds
    _answers: ClassVar[dict[str, object]]  # set for each game: what a student's rules said

    # The rules

    @property
    def pack(self) -> Cards:
        """C3: all the cards, unshuffled."""
        return pack(52)

    @property
    def hand_size(self) -> int:
        """How many cards each player is dealt."""
        return 5

    def choices(self, card: Card, is_last: bool = False) -> Sequence[Move]:
        """The ways to play `card`, which may differ if it is the last in the hand."""
        return [Move(card)]

    def start(self, state: S, cards: Layout) -> None:
        """Do what comes between dealing and the first move."""

    def legal(self, state: S, cards: Layout) -> Bits:
        """The set of the cards and actions that the player on turn may choose from."""
        return cards.hand(state.turn)

    @abstractmethod
    def step(self, state: S, cards: Layout, move: Moves) -> None:
        """Make one legal move: shift the cards, and set `state.turn` and `state.over`."""

    def final_points(self, state: S, cards: Layout) -> dict[str, Points]:
        """What each seat scores at the end on top of `state.points`, part by part."""
        return {}

    def scores_so_far(self, state: S) -> Points:
        """Each seat's score, as far as everyone can see it."""
        return state.points

    def winners(self, state: S, cards: Layout, scores: Points) -> Bools:
        """C7: which seats won a finished deal."""
        return self.leaders(scores)

    def new_total(self, total: int) -> int:
        """What a match total becomes after a deal's score has been added to it."""
        return total

    def ends_match(self, total: int) -> bool:
        """Whether a match total ends the match."""
        return total >= self.target

    def next_dealer(self, dealer: Ints, winners: Bools) -> Ints:
        """Who deals next."""
        return self.left_of(dealer)

    # Helpers for writing rules

    @final
    def left_of(self, seat: Ints) -> Ints:
        """C1: the next seat."""
        return self._neighbours[0][seat]

    @final
    def right_of(self, seat: Ints) -> Ints:
        """C1: the seat before."""
        return self._neighbours[1][seat]

    @final
    def action(self, code: str) -> Bits:
        """The set that holds just this one of the `actions`."""
        return self.numbering.actions[code]  # type: ignore[index]

    @final
    def cards_where(self, rule: Callable[[Card], bool]) -> Bits:
        """The set of the cards for which a plain function returns True."""
        passes = self.numbering.answers(rule) != 0
        return np.asarray(np.bitwise_or.reduce(self.numbering.all_bits[passes]))

    @final
    def only_seat(self, seat: Ints, when: Bools) -> Bools:
        """Mark just `seat` among the seats, in the deals where `when` holds. For `winners`."""
        return np.asarray((np.arange(self.players) == seat[:, None]) & when[:, None])

    @final
    def leaders(self, points: Points) -> Bools:
        """C6: which seats have the best of `points`."""
        best = points.max(axis=1) if self.highest_wins else points.min(axis=1)
        return np.asarray(points == best[:, None])

    # Using a game

    def deal(
        self,
        seed: Seed | None = None,
        *,
        order: Iterable[str] | None = None,
        dealer: int | None = None,
        totals: Sequence[int] | None = None,
        number: int | tuple[int, int] = 0,
    ) -> Deal:
        """C1, C2: a new deal, shuffled by `seed` or in the given `order`, top card first.

        `number` picks a later deal of the seed, as a simulation counts them: 17, or (17, 2) for
        deal 2 of match 17.
        """
        numbers = number if isinstance(number, tuple) else (number,)
        key = _key(0 if seed is None and order is not None else seed, *numbers)
        stacked = None if order is None else whole_pack(self, order)
        return Deal(Batch.dealt(self, key, *self.seating(dealer, totals), stacked))

    def position(
        self,
        hand: Iterable[str],
        table: Iterable[str] = "",
        seed: Seed | None = None,
        *,
        hand_sizes: Sequence[int] | None = None,
        others: Sequence[Iterable[str] | None] | None = None,
        stock: Iterable[str] = "",
        gone: Iterable[str] = "",
        named: str | None = None,
        total: float | None = None,
        totals: Sequence[int] | None = None,
    ) -> Deal:
        """A deal under way, with seat 0 to move and holding `hand`.

        `table` lists the cards on the table, oldest first, and `gone` those played before them.
        `others` fixes the next seats' hands and `stock` the top of the stock. The rest is shuffled
        by `seed`, and each other seat gets as many cards as `hand` unless `hand_sizes` says.
        `named` is a named suit or trumps. `total` stands in for the cards in an adding game.
        """
        typed, hands = Position(self, table, gone, named, total), typed_hands(self, hand, others)
        cards = laid_out(self, hands, hand_sizes, typed.face_up, read_cards(stock), _key(seed))
        state = self.state_type(*self.seating(None, totals))
        self.narrator.read_position(state, cards, typed)
        return Deal(Batch(self, state, cards), laid=typed.face_up)

    def rule_sheet(self) -> tuple[Text, ...]:
        """The rules for exactly these options: the aim, and then the numbered paragraphs."""
        return self.narrator.rule_sheet()

    @property
    def options(self) -> dict[str, Any]:
        """Every option by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]

    @property
    def house_rules(self) -> tuple[Option, ...]:
        """The options that the table offers, apart from the number of players."""
        return self.narrator.house_rules()

    @property
    def greedy(self) -> Callable[[Any, Move], float]:
        """The rule of thumb of `bots.greedy`, for `help` to show."""
        return self.tactics.greedy

    @property
    def careful(self) -> Callable[[Any, Move], float]:
        """The rule of thumb of `bots.careful`, for `help` to show."""
        return self.tactics.careful

    # For the library

    @cached_property
    def narrator(self) -> Narrator[Any]:
        """What is said and shown about the game."""
        return self.narrator_type(self)

    @cached_property
    def tactics(self) -> Tactics[Any]:
        """What bots prefer, and what the coach asks."""
        return self.tactics_type(self)

    @cached_property
    def numbering(self) -> Numbering:
        """The numbers of this game's cards and moves."""
        pack, each = read_cards(self.pack), self.hand_size
        most = (len(pack) - ("draw" in self.actions)) // self.players  # a stock needs a card
        if not isinstance(each, int) or not 1 <= each <= most:
            raise RuleError(f"hand_size must be a whole number from 1 to {most}, not {each!r}.")
        return Numbering(self, pack)

    @cached_property
    def turns(self) -> list[Turn]:
        """A Turn for every move and seat. Histories share these objects to save memory."""
        return [Turn(seat, move) for move in self.numbering.moves for seat in range(self.players)]

    @cached_property
    def _neighbours(self) -> list[Ints]:
        return [np.roll(np.arange(self.players, dtype=np.intp), way) for way in (-1, 1)]

    def seating(self, dealer: object, totals: object) -> tuple[Ints, Points]:
        """C1: the dealer and the match totals of one deal, checked."""
        last = self.players - 1
        dealer = last if dealer is None else checks.whole("dealer", dealer, 0, last)
        totals = [0] * self.players if totals is None else totals
        totals = checks.per_seat("totals", totals, self.players, -MOST_POINTS, MOST_POINTS)
        return np.array([dealer], dtype=np.intp), np.array([totals], dtype=np.int32)

    def checked_options(self) -> dict[str, object]:
        """Check the options that no annotation checks, and return them in standard form."""
        players = checks.whole("players", self.players, self.seat_range[0], self.seat_range[-1])
        return {"players": players, "target": checks.whole("target", self.target, 1, MOST_POINTS)}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        rules.prepare(cls)

    def __new__(cls, *_: object, **options: object) -> Self:
        names = [field.name for field in fields(cls)]  # type: ignore[arg-type]
        for name in options.keys() - names:
            raise TypeError(f"{cls.__name__} has no option {name!r}. Try {checks.either(names)}.")
        rules.check_class(cls)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        vars(self).update(checks.annotated(self) | self.checked_options())
        vars(self).update(_answers=rules.read_rules(self))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A game cannot be changed. Make a new one, or write a subclass.")

    def __eq__(self, other: Any) -> bool:
        same_kind = type(self) is type(other)
        return same_kind and (self.options, self._answers) == (other.options, other._answers)

    def __hash__(self) -> int:
        return hash((type(self), *self.options.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.options), ()

    def __repr__(self) -> str:
        shown = [
            f"{name}={value!r}"
            for name, value in self.options.items()
            if name == "players" or value != getattr(type(self), name, None)
        ]
        return f"{type(self).__name__}({', '.join(shown)})"


def checked_game(game: object) -> Game[Any]:
    """Return `game`, or raise TypeError if it is not a game."""
    return checks.instance("game", game, Game, "ElevenAndAHalf()")  # type: ignore[type-abstract]


def _key(seed: object, number: object = 0, of_match: object = 0) -> Bits:
    number, of_match = (checks.whole("number", n, 0, 2**31 - 1) for n in (number, of_match))
    return rng.deal_keys(read_seed(seed), np.array([number], dtype=np.intp), of_match)
