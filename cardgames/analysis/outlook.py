"""The odds from your seat: what each card that you could play would leave the next player."""

from dataclasses import dataclass
from fractions import Fraction
from math import perm
from typing import Self

import numpy as np

from cardgames.analysis import estimate
from cardgames.analysis.bots import Seating, on_turn, read_opponents
from cardgames.analysis.estimate import Estimate
from cardgames.analysis.formatting import aligned, percent
from cardgames.analysis.inference import legal_with
from cardgames.analysis.sampling import Sample, sample_deals
from cardgames.cards import Cards, Move
from cardgames.engine import Batch, Bools, CardSets, View, bits
from cardgames.engine.tactics import Answer, CardKind, HandEvent
from cardgames.language import Seat, Text, number
from cardgames.reading import Seed

COUNTED = Text("{kind}: {count} of the {unseen} that you cannot see.")
WILL_HOLD = Text("{seat} will hold {n} card.", "{seat} will hold {n} cards.")
NONE_OF_THEM = Text("The chance of holding none of them is {sum}.")
AT_LEAST_ONE = Text("So the chance of at least one is {sum}.")
NEITHER = Text("The chance of holding neither kind is {sum}.")
ONLY_SECOND = Text("So the chance of holding only the second kind is {sum}.")


@dataclass(frozen=True, repr=False, kw_only=True)
class Exact(Estimate):
    """A chance that needs no sample: a `fraction` with its `working`, or 0 `because` of a rule."""

    fraction: Fraction
    working: tuple[Text, ...] = ()
    because: Text | None = None

    @classmethod
    def of(cls, chance: Fraction, *working: Text, because: Text | None = None) -> Self:
        """The `chance`, with the sentences that lead to it."""
        value = float(chance)
        return cls(value, value, value, 0, True, fraction=chance, working=working, because=because)

    def __repr__(self) -> str:
        how = "exactly" if self.fraction in (0, 1) else f"exactly {self.fraction}"
        return f"{percent(self.fraction)} ({self.because or how})"


def is_simple(chance: Fraction) -> bool:
    """Whether a chance is a fraction that a person can use, such as 31/36."""
    return 1 < chance.denominator <= 100


def counted(event: HandEvent, unseen: Cards) -> Exact:
    """The chance of the `event`, if the hand is a random choice of the `unseen` cards."""
    deals, total = event.deals, len(unseen)
    size = int(deals.cards.hand_size(deals.state.turn)[0])
    working = [WILL_HOLD(seat=Seat(int(deals.state.turn[0])), n=size)]
    excluded, none = np.zeros(total, dtype=np.bool_), []
    for kind, sentence in zip(
        filter(None, (event.none, event.some)), (NONE_OF_THEM, NEITHER), strict=False
    ):
        cards = _of_kind(kind, deals, unseen)
        excluded |= cards
        others = total - int(excluded.sum())
        none.append(Fraction(perm(others, size), perm(total, size)))
        working.append(COUNTED(kind=kind.name, count=int(cards.sum()), unseen=total))
        working.append(sentence(sum=_product(others, total, size, none[-1])))
    if not event.some:
        return Exact.of(none[0], *working)
    whole, sentence = (none[0], ONLY_SECOND) if event.none else (Fraction(1), AT_LEAST_ONE)
    chance = whole - none[-1]
    text = f"{percent(whole, 0)} − {percent(none[-1], 0)} ≈ {percent(chance, 0)}"
    if all(is_simple(part) or part in (0, 1) for part in (whole, none[-1], chance)):
        text = f"{whole} − {none[-1]} = {chance}"
    return Exact.of(chance, *working, sentence(sum=text))


def _of_kind(kind: CardKind, deals: Batch, cards: Cards) -> Bools:
    """Which of the `cards` would give the player on turn a move of this kind."""
    numbering, tables = deals.game.numbering, deals.take(np.zeros(len(cards), dtype=np.intp))
    alone = CardSets(numbering, len(cards))
    alone.add(numbering.numbers(cards))
    return bits.count(legal_with(tables, alone) & numbering.moves_where(kind.test)) > 0


def _product(others: int, total: int, size: int, result: Fraction) -> str:
    """`size` cards in a row from the `others`, written out: 4/6 × 3/5 = 2/5."""
    if result in (0, 1):
        return str(result)
    factors = " × ".join(f"{others - taken}/{total - taken}" for taken in range(size))
    if not is_simple(result):
        return f"{factors} ≈ {percent(result, 0)}"
    return factors if factors == str(result) else f"{factors} = {result}"


@dataclass(frozen=True)
class Outlook:
    """For each move that plays a card, the game's questions and their answers.

    An answer is a plain number if it is a fact, and `Exact` if it is a chance that can be counted.
    A question that does not arise is left out.
    """

    moves: dict[Move, dict[Text, Estimate | int]]
    assumption: Text

    @property
    def questions(self) -> tuple[Text, ...]:
        """Every question that some move answers."""
        fullest_first = sorted(self.moves.values(), key=len, reverse=True)
        return tuple(dict.fromkeys(asked for answers in fullest_first for asked in answers))

    def __repr__(self) -> str:
        rows = [
            [repr(move), *(_formatted(answers.get(question)) for question in self.questions)]
            for move, answers in self.moves.items()
        ]
        return f"{aligned([['', *map(str, self.questions)], *rows])}\n{self.assumption}"


def outlook(
    view: View, seed: Seed | None = None, *, deals: int = 2000, opponents: Seating = None
) -> Outlook:
    """The odds after each card that the seat could play: counted, or from `deals` sampled deals.

    `opponents` is one bot or one for each seat. The choices of a heuristic bot are clues.
    """
    game, known = on_turn(view).game, read_opponents(opponents, view)
    sample = sample_deals(view, seed, deals, known)
    moves: dict[Move, dict[Text, Estimate | int]] = {}
    for move in view.legal_moves:
        if move.card:
            after = sample.deals.copy()
            after.play(move)
            moves[move] = {
                question: _evaluated(answer, view, sample)
                for question, answer in game.tactics.questions(view, move, after)
            }
    return Outlook(moves, sample.opponents.assumption(game))


def _evaluated(answer: Answer, view: View, sample: Sample) -> Estimate | int:
    if isinstance(answer, int):
        return answer
    if isinstance(answer, Text):
        return Exact.of(Fraction(0), because=answer)
    if isinstance(answer, HandEvent):
        event, answer = answer, answer.in_each_deal()
        if event.from_unseen and (sample.is_uniform or answer.all() or not answer.any()):
            count = counted(event, view.unseen)
            if sample.is_uniform or count.fraction in (0, 1):  # no clue can change 0 or 1
                return count
    return estimate.mean(answer, sample.weight, sample.effective_size)


def _formatted(answer: Estimate | int | None) -> str:
    return "–" if answer is None else number(answer) if isinstance(answer, int) else repr(answer)
