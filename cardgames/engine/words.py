"""The sentences that every game shares, in its commentary and on its rule sheet."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from cardgames.cards import JOKER, RANKS, SUITS, Card, Move
from cardgames.language import SUIT_NAMES, Text, number, verbatim

if TYPE_CHECKING:
    from cardgames.engine.game import Game

T = TypeVar("T")

DEALS = Text("{seat} deals.")
TO_MOVE = Text("{seat} is to move.")
DRAWS = Text("{seat} draws a card.")
PLAYS = Text("{seat} plays {card}.")
PLAYS_TO = Text("{seat} plays {card}: the total is {total}.")
GAINS = Text("{seat} gains {n} point.", "{seat} gains {n} points.")
LOSES = Text("{seat} loses {n} point.", "{seat} loses {n} points.")
TURNS_UP = Text("{card} is turned up: the total is {total}.")
RUNS_OUT = Text("The next player has no card left, so the deal ends.")
WINS_DEAL = Text("{seats} wins the deal.", rule="C7")
SHARE_DEAL = Text("The deal is shared by {seats}.", rule="C7")
NOBODY_WINS = Text("Nobody wins the deal.", rule="C7")

IS_OVER = Text("The deal is over, so no move is left to make.")
NOT_HELD = Text("{seat} does not hold {card}. Moves that would work: {moves}.")
CHOOSE = Text("Play {card} as one of these: {moves}.")
JUST_PLAY = Text("There is nothing to choose here: just play {card}.")
NO_SUCH_MOVE = Text("This game has no move “{move}”. Moves that would work: {moves}.")
NOT_NOW = Text("“{move}” is not possible now. Moves that would work: {moves}.")
MUST_PLAY = Text("A player who has a card that fits must play one: {moves}.")
MUST_DRAW = Text("No card fits, so the player must draw.")

SCORES_NOW = Text("Scores now")
CARDS_THAT_FIT = Text("Cards that fit")
NEXT_STUCK = Text("Next player is stuck")
NO_EVIDENCE = Text(
    "Assumes that the cards that you cannot see lie at random, whatever moves have been made."
)

RANK_NAMES = {
    "2": Text("two"),
    "3": Text("three"),
    "4": Text("four"),
    "5": Text("five"),
    "6": Text("six"),
    "7": Text("seven"),
    "8": Text("eight"),
    "9": Text("nine"),
    "10": Text("ten"),
    "J": Text("jack"),
    "Q": Text("queen"),
    "K": Text("king"),
    "A": Text("ace"),
    "JK": Text("joker"),
}
STOCK = Text("The rest, face down, is the stock.")
TURNED_UP = Text("A turned-up card that offers a choice counts as much as it can.")
BELOW_ZERO = Text("The total may go below zero.")
LEFT_LEADS = Text("The player to the dealer's left starts, and play goes to the left.")
LOWEST_WINS = Text("The lowest score over the match wins.")
ENDS_AT = Text(
    "The match ends after the deal in which someone reaches {n} point.",
    "The match ends after the deal in which someone reaches {n} points.",
)
HIGHEST_WINS = Text("The highest score over the match wins.")
ENDS_ABOVE = Text("Whoever is above {target} after a deal loses, and the match ends.")
SCORE_BECOMES = Text("A match score of exactly {before} becomes {after}.")
OWN = Text("This game has a rule of its own, {function}.")
EITHER = Text("{first} or {second}")
AT_FACE_VALUE = Text("number cards at face value")
OTHERS_AT_FACE_VALUE = Text("other number cards at face value")
FOR_EXAMPLE = Text("Changed in this game. For example: {change}")


class Capitalised(Text):
    """A name that opens a sentence, and so takes a capital."""

    def say(self, language: str = "en", names: Sequence[str] | None = None) -> str:
        words = super().say(language, names)
        return words[:1].upper() + words[1:]


def fit_in_words(refusal: object, card: Card, top: object, named: str | None = None) -> Text:
    """What a `refusal` says of `card` on `top`, which is a card or a total."""
    sentence = Text("{card} does not fit on {top}.") if refusal else Text("{card} fits on {top}.")
    return sentence(card=card, top=Move(f"{top}>{named}") if named else top)


def dealing(game: Game[Any]) -> Iterator[Text]:
    """The players, the pack and the size of a hand."""
    yield Text("For {n} player.", "For {n} players.")(n=game.players)
    copies = Counter(game.numbering.moves[place].card for place in game.numbering.pack)
    jokers = copies.pop(JOKER, 0)
    ranks = [rank for rank in RANKS if any(Card(rank + suit) in copies for suit in SUITS)]
    if len(copies) == len(ranks) * len(SUITS) and len(set(copies.values())) == 1:
        yield Text(
            "Use a pack of {n} card: {ranks} in every suit.",
            "Use a pack of {n} cards: {ranks} in every suit.",
        )(n=len(copies), ranks=ranks)
        if (packs := max(copies.values())) > 1:
            yield Text("Shuffle {n} such pack.", "Shuffle {n} such packs together.")(n=packs)
    else:
        yield Text("Use these cards: {cards}.")(cards=list(copies.elements()))
    if jokers:
        yield Text("Add {n} joker.", "Add {n} jokers.")(n=jokers)
    yield Text("Deal {n} card each.", "Deal {n} cards each.")(n=game.hand_size)


def grouped_by(game: Game[Any], answer: Callable[[Card], T]) -> dict[T, list[Card]]:
    """The game's distinct cards, grouped by what `answer` says of each."""
    groups: dict[T, list[Card]] = {}
    for card in game.numbering.of_card:
        groups.setdefault(answer(card), []).append(card)
    return groups


def named(game: Game[Any], cards: Collection[Card]) -> Text:
    """`cards` as the opening of a sentence: whole ranks and suits by name, and the rest singly."""
    pack, left, names = game.numbering.of_card, list(cards), list[object]()
    kinds = [(name, {c for c in pack if c.rank == rank}) for rank, name in RANK_NAMES.items()]
    kinds += [(SUIT_NAMES[suit], {c for c in pack if c.suit == suit}) for suit in SUITS]
    for name, kind in kinds:
        if kind <= set(cards) and kind & set(left):
            names.append(name)
            left = [card for card in left if card not in kind]
    return Capitalised("{value}", values={"value": names + left})


def value_list(cards: Collection[Card], value: Callable[[Card], Any]) -> list[Text]:
    """The `value` of each rank, in words. A value is a number, or a tuple to choose from."""
    entries: list[tuple[object, Card]] = []
    for rank in reversed(RANKS):
        alike = [card for card in cards if card.rank == rank]
        whole = len(alike) == len(SUITS) and len({value(card) for card in alike}) == 1
        entries += [(RANK_NAMES[rank], alike[0])] if whole else [(card, card) for card in alike]
    entries += [(RANK_NAMES[JOKER], JOKER)] * (JOKER in cards)
    plain = [entry for entry in entries if value(entry[1]) in (entry[1].pips, (entry[1].pips,))]
    numbered = [entry for entry in entries if entry[1].pips]
    if len(plain) < 3:
        plain = []
    listed = [
        Text("{card} {value}")(card=name, value=_in_words(value(card)))
        for name, card in entries
        if (name, card) not in plain
    ]
    return listed + [AT_FACE_VALUE if plain == numbered else OTHERS_AT_FACE_VALUE] * bool(plain)


def signed(value: float) -> str:
    """A score with its sign: +3, −1."""
    return "+" * (value > 0) + number(value)


def docstring(rule: object) -> Text | None:
    """The docstring of a student's function or class. An opening such as "S2:" is its number."""
    parts = re.fullmatch(r"(?:([A-Z]\d+): )?(.+)", " ".join((rule.__doc__ or "").split()))
    return parts and verbatim(parts[2]).under(parts[1])


def _in_words(value: float | tuple[int, ...]) -> object:
    if not isinstance(value, tuple):
        return float(value)
    *first, last = value
    return EITHER(first=list(map(signed, first)), second=signed(last)) if first else last
