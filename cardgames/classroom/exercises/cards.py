"""Exercises whose answer is some cards, a move or a bot."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from cardgames import checks
from cardgames.analysis import Bot, BotError, Estimate, compare, name_of
from cardgames.cards import Card, Cards, Move
from cardgames.classroom.exercises.base import TRY_AGAIN, Exercise, WrongAnswer, shuffled
from cardgames.classroom.exercises.coded import UNWRITTEN, Coded, is_unwritten
from cardgames.classroom.exercises.grammar import in_digits, is_filler, plain_answer, refuse_hedging
from cardgames.engine import Deal, Game
from cardgames.reading import RANK_WORDS, read_card, read_cards, read_move

_RANK = "10|[2-9jqka]"
_NO_CARDS = r"(?:none|no cards?|nothing)(?: of (?:them|these))?(?: fits?)?"
_ALL_CARDS = r"(?:all|any)(?: of)?(?: them| (?:the |my )?cards)?"
_BETWEEN = r"""[-+.|"()\[\]]|\B'|'\B"""
_AMOUNT = r"\b(?:(minus|down|subtract)|plus|up|add)(?: by)? (\w+)"


def playable(deal: Deal) -> Cards:
    """The cards that may be played now, each once."""
    return Cards(dict.fromkeys(move.card for move in deal.legal_moves if move.card))


def hands(cards: str | Iterable[str], size: int) -> list[Cards]:
    """Sixty hands of `size` of the `cards`, the same every time, for `vary` to choose from."""
    pack, rng = read_cards(cards), Random(size)
    size = checks.whole("The size of a hand", size, 1, len(pack))
    return [Cards(shuffled(pack, rng)[:size]) for _ in range(60)]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class _AboutCards(Exercise):
    deal: Deal | None = None

    @property
    def offered(self) -> Cards:
        """The cards to choose from: the hand in the `deal`, or else those in the question."""
        if self.deal:
            return self.deal.hands[self.deal.turn or 0]
        return read_cards(re.findall(r"\b(?:10|[2-9JQKA])(?:[♣♦♥♠]|[CDHS]\b)", self.question))

    def doubt(self, answer: object) -> str:
        if isinstance(answer, str) and (found := re.search(r"(?i)\b[tт]\b|(?<=\w )d\b", answer)):
            return f"{found[0].upper()} can stand for two things. Write your cards like 10S AH QD."
        return ""

    def refusal(self, move: Move) -> str | None:
        """Why the `deal`, if there is one, refuses `move`."""
        if self.deal is None:
            return None
        # The deal's own sentence for this goes on to list the answer.
        if move.card and move.card not in self.offered:
            return f"{move.card.label} is not in the hand."
        return self.deal.why_not(move)

    def spelled_out(self, text: str) -> str:
        """`text` without the words around its cards, and with a suit for each rank given alone."""
        refuse_hedging(text)
        if re.search(r"\bor\b", text):
            raise ValueError('Decide on one answer, and give it without "or".')
        items = [item.split() for item in re.split(r"[,;:&/]|\band\b", text) if item.strip()]
        return " ".join(word for item in items for word in self._words(item, len(items) > 1))

    def _words(self, words: list[str], is_listed: bool) -> Iterator[str]:
        while words:
            size = next((size for size in (3, 2, 1) if _is_card(words[:size])), 0)
            word, *rest = words
            if size:
                yield " ".join(words[:size])
            elif word == "a" and rest and _is_article(rest, is_listed):
                pass
            elif rank := RANK_WORDS.get(word):
                yield word + self._only(rank).label[-1]
            elif rank := _plural(word):
                yield from self._all(rank)
            elif re.fullmatch(f"(?:{_RANK})+", word):
                yield from (self._only(one.upper()) for one in re.findall(_RANK, word))
            elif not is_filler(word, self.question):
                yield word
            words = words[size or 1 :]

    def _all(self, rank: str) -> list[Card]:
        if not (cards := [card for card in dict.fromkeys(self.offered) if card.rank == rank]):
            if not self.offered:
                raise ValueError(f"Give the suit too, as in {rank}H or {rank}♠.")
            raise WrongAnswer(f"There is no {rank} to choose here.")
        return cards

    def _only(self, rank: str) -> Card:
        first, *others = self._all(rank)
        if others:
            raise ValueError(f"There is more than one {rank} here. Give the suit too.")
        return first


def _is_card(words: list[str]) -> bool:
    """Whether `words` are one card with its suit. "Kings" are not the king of spades."""
    text = " ".join(words)
    try:
        return bool(read_card(text)) and not _plural(text)
    except ValueError:
        return False


def _plural(word: str) -> str | None:
    """The rank that "kings" or "sixes" names. "2s" is a card."""
    found = re.fullmatch("([a-z]{3,}?)(?:(?<=x)e)?s", word)
    return RANK_WORDS.get(found[1]) if found else None


def _is_article(rest: list[str], is_listed: bool) -> bool:
    """Whether the "a" before `rest` is no ace: "a king" or "K, Q and a 2", but not "A K Q"."""
    is_spelled = len(rest[0]) > 2 and (rest[0] in RANK_WORDS or rest[0] == "joker")
    return is_spelled or (is_listed and (" ".join(rest) in RANK_WORDS or _is_card(rest)))


class WhichCards(_AboutCards):
    """Some cards, in any order. With the `deal`, a card that may not be played is told why."""

    how_to_answer = "Your cards, written like 10S 2D (C ♣, D ♦, H ♥, S ♠), or none"

    def validate(self) -> None:
        super().validate()
        if self.deal and (strays := set(read_cards(self.answer)) - set(self.offered)):
            raise ValueError(f"The answer has {min(strays).label}, which is not in the hand.")

    def read(self, answer: object) -> Cards:
        if not isinstance(answer, str):
            return read_cards(answer)
        text = plain_answer(answer.replace("\n", ","))
        if re.fullmatch(_NO_CARDS, text):
            return Cards()
        if self.offered and re.fullmatch(_ALL_CARDS, text):
            return self.offered
        if not (cards := read_cards(self.spelled_out(re.sub(_BETWEEN, ",", text)))):
            raise ValueError("There is no card in that. Write cards like 10S 2D, or none.")
        return cards

    def show(self, given: Cards) -> str:
        return repr(Cards(dict.fromkeys(given))) if given else "none"

    def matches(self, given: Cards, wanted: Any) -> bool:
        return set(given) == set(read_cards(wanted))

    def nudge(self, given: Cards) -> str:
        wanted = read_cards(self.answer)
        if extra := [card for card in given if card not in wanted]:
            is_legal = self.deal and extra[0] in playable(self.deal)
            reason = None if is_legal else self.refusal(Move(extra[0]))
            return reason or f"{extra[0].label} is not one of them."
        return f"{'Those are right, but there are more' if given else 'There are some'} to find."


class WhichMove(_AboutCards):
    """One move. With the `deal`, an illegal move is told why."""

    how_to_answer = "Your move, like 10S or draw. Add a card's choice like QD+3 or QD>C"

    def validate(self) -> None:
        super().validate()
        if reason := self.refusal(read_move(self.answer)):
            raise ValueError(f"The answer is not a legal move. {reason}")

    def read(self, answer: object) -> Move:
        if not isinstance(answer, str):
            return read_move(answer)
        text = re.sub(_AMOUNT, _signed, plain_answer(answer))
        card, choice = re.split(r"(?=\(?[-+=>→➡]|\bto\b(?! play)|$)", text, maxsplit=1)
        refuse_hedging(choice)
        return read_move(f"{self.spelled_out(card)} {choice}".strip() or answer)

    def show(self, given: Move) -> str:
        return given.label

    def nudge(self, given: Move) -> str:
        return self.refusal(given) or TRY_AGAIN


def _signed(found: re.Match[str]) -> str:
    return f"{'-' if found[1] else '+'}{in_digits(found[2])}"


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class WriteBot(Coded):
    """A bot that clearly beats `rival` at `game`. A mistake is known by playing just the same."""

    game: Game[Any]
    rival: Bot
    deals: int = 2000

    def validate(self) -> None:
        """Playing the bots would hold up the lesson, so `cardgames check` tries them instead."""

    def read(self, answer: object) -> Estimate:
        bots = {name_of(bot := self.function(answer)): bot, "the rival": self.rival}
        try:
            # A seed that no lesson uses, so that a bot tuned to a lesson's deals meets fresh ones.
            return compare(self.game, bots, self.deals, seed="exercise").lead(*bots)
        except BotError as error:
            if is_unwritten(bot):
                raise ValueError(UNWRITTEN) from error
            raise WrongAnswer(error.with_line()) from error

    def matches(self, given: Estimate, wanted: Bot) -> bool:
        return given.low > 0 if wanted is self.answer else given == self.read(wanted)

    def praise(self, given: Estimate) -> str:
        return f"Your bot wins. Its lead over {name_of(self.rival)}, in points a deal: {given!r}."

    def nudge(self, given: Estimate) -> str:
        return (
            f"Your bot's lead over {name_of(self.rival)}, in points a deal: {given!r}. "
            "To win, the whole interval must be above 0."
        )
