"""Reading cards, moves and seeds as people type them, in English, Lithuanian or Russian."""

import random
import re
import unicodedata
from collections.abc import Callable, Iterable
from reprlib import repr as brief

from cardgames import checks
from cardgames.cards import ACTIONS, JOKER, Card, Cards, Move
from cardgames.language import LANGUAGES, Text

Seed = int | str
LONGEST_TEXT = 10_000
LONGEST_CODE = 100


def _spellings(**words: str) -> dict[str, str]:
    return {word: code.lstrip("_") for code, line in words.items() for word in line.split()}


RANK_WORDS = {str(pips): str(pips) for pips in range(2, 11)} | _spellings(
    _2="two", _3="three", _4="four", _5="five", _6="six", _7="seven", _8="eight", _9="nine",
    _10="t ten",
    J="j jack knave v b valetas в валет",
    Q="q queen d dama д дама",
    K="k king karalius к король",
    A="a ace tūzas tuzas т а туз",
)  # fmt: skip
_SIGNS = _spellings(C="♣ ♧", D="♦ ♢", H="♥ ♡ ❤", S="♠ ♤")
# The Cyrillic с and н are here because they look like the Latin C and H.
_LETTERS = _spellings(C="c с т", D="d б", H="h н ч", S="s п")
_SUIT_NAMES = _spellings(
    C="club clubs kryžiai kryžių kryziu gilės gilių трефы треф крести крестей",
    D="diamond diamonds būgnai būgnų bugnu бубны буби бубен бубей",
    H="heart hearts čirvai čirvų cirvu širdys širdžių черви червы червей",
    S="spade spades pikai pikų piku vynai vynų пики пик",
)
SUIT_WORDS = _SIGNS | _LETTERS | _SUIT_NAMES


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(sorted(spellings, key=len, reverse=True))


_CARD = (
    r"(?:(?P<joker>joker|jk|džokeris|dzokeris|джокер)"
    rf"|(?P<rank>{_any_of(RANK_WORDS)}) ?(?:of )?(?P<suit>{_any_of(SUIT_WORDS)})"
    rf"|(?P<suit_first>{_any_of(_SIGNS | _SUIT_NAMES)}) ?(?P<rank_last>{_any_of(RANK_WORDS)}))"
)
_AMOUNT = r"\(?(?P<amount>[+-] ?[0-9]{1,3})\)?"
_ARROW = r"(?:[-=]?>|→|➡|to\b)"
_SUIT = rf"(?P<named>{_any_of(SUIT_WORDS)})"
_ONE_MOVE = rf"(?:{_CARD},? ?)?(?:{_AMOUNT}|{_ARROW}? ?{_SUIT})?"
# In a list a bare suit sign could begin the next card, so a named suit needs an arrow or a word.
_CHOICE = rf"{_AMOUNT}(?!\w)|(?:{_ARROW} ?|(?=[a-z]{{4}})){_SUIT}(?!\w)"
# "JK >H" is two moves: a joker, and then naming trumps (E14).
_LISTED_MOVE = rf"{_CARD}(?(joker)| ?)(?:{_CHOICE})?"
_ACTION = rf"(?P<action>{'|'.join(ACTIONS)}|{_ARROW} ?(?:{_any_of(SUIT_WORDS)}))(?!\w)"
_BETWEEN = r"(?:[\s,;.'\"\[\]()/|&-]|and\b|ir\b|и\b)*"
_HOW = "Write the rank, then the suit: QH, 10♠ or 'queen of hearts'. A joker is JK."


def read_card(text: object, language: str = "en") -> Card:
    """The one card that `text` names."""
    cards = read_cards(text, language)
    if len(cards) != 1:
        raise ValueError(f"{brief(text)} names {len(cards)} cards, not one. {_HOW}")
    return Card(cards[0])


def read_cards(cards: object, language: str = "en") -> Cards:
    """The cards in a text such as "KS QH 3D", or in a list of cards or texts."""
    if isinstance(cards, Cards):
        return cards
    return Cards(map(Card, _read_all(cards, language, _CARD, _card_code)))


def read_moves(moves: object, language: str = "en") -> tuple[Move, ...]:
    """The moves in a text or a list, those without a card too: "KS draw Q♥ −3, pass"."""

    def code(match: re.Match[str], latin_t: str | None) -> str:
        return read_move(match["action"]) if match["action"] else _move_code(match, latin_t)

    return tuple(map(Move, _read_all(moves, language, f"{_LISTED_MOVE}|{_ACTION}", code)))


def read_move(text: object, language: str = "en") -> Move:
    """The move that `text` names: "QH", "Q♥ −3", "qh spades", "draw"."""
    if isinstance(text, Move):
        return text
    if not isinstance(text, str):
        raise TypeError(f"A move is text such as 'QH', 'QH-3' or 'draw', not {brief(text)}.")
    tidy = _tidy(text).strip(" .,;'\"")
    if tidy in ACTIONS:
        return Move(tidy)
    found = re.fullmatch(_ONE_MOVE, tidy)
    code = _move_code(found, _latin_t([found], language)) if found else ""
    if not code or code[0] in "+-":
        raise ValueError(
            f"Cannot read {brief(text)} as one move. A move is a card (QH), a card with its "
            f"choice (QH-3, QH>S), a suit (>S), or {checks.either(ACTIONS)}."
        )
    return Move(code)


def read_suit(text: object) -> str:
    """The letter of the suit that `text` names."""
    suit = SUIT_WORDS.get(_tidy(text).lstrip("> ")) if isinstance(text, str) else None
    if suit is None:
        raise ValueError(f"{brief(text)} is not a suit. Write C, D, H or S, ♠, or 'spades'.")
    return suit


def read_seed(seed: object) -> Seed:
    """`seed` in its one standard form, or a fresh seed for None."""
    if seed is None:
        return random.SystemRandom().randrange(10**9)
    if not isinstance(seed, str):
        return checks.whole("A seed that is not a word", seed, 0, 2**64 - 1)
    if len(seed) > LONGEST_CODE:
        raise ValueError(f"A seed or class code may have at most {LONGEST_CODE} characters.")
    tidy = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", seed).casefold())
    tidy = re.sub("[\u00ad\u200b-\u200f\u2060\ufeff]", "", tidy)
    parts = [int(run) if run.isdecimal() else run for run in re.findall(r"\d+|[^\W\d_]+", tidy)]
    if not parts:
        raise ValueError(f"A seed or class code needs a letter or digit, as in 'tiger': {seed!r}.")
    if len(parts) == 1 and isinstance(parts[0], int):
        return read_seed(parts[0])
    code = " ".join(map(str, parts))
    return code if code == seed else read_seed(code)


def class_code(word: str, student: int | None = None) -> Seed:
    """The seed for a class's `word`: the same deals for all, or a `student`'s own."""
    code = read_seed(checks.instance("A class code", word, str, "'tiger'"))
    if student is None:
        return code
    return read_seed(f"{code} {checks.whole('A student number', student, 0, 10**9)}")


def read_student_number(typed: str) -> int | None:
    """The number typed beside a class code, as in "7" or "№ 7", or None if there is none."""
    digits = typed.strip("#№. ")
    if digits and not (digits.isdecimal() and len(digits) < 10):
        raise ValueError(Text("A student number is a whole number, such as 7."))
    return int(digits) if digits else None


def _tidy(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"That text is too long for cards: at most {LONGEST_TEXT:,} characters.")
    text = re.sub("[\U0001f0a1-\U0001f0de]", _picture_name, unicodedata.normalize("NFKC", text))
    text = re.sub("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]", "", text)
    text = re.sub("[\u2010-\u2015\u2212]", "-", text)
    return " ".join(text.casefold().split())


def _picture_name(sign: re.Match[str]) -> str:
    """Unicode's name for a one-character card, which is "playing card queen of hearts"."""
    return f" {unicodedata.name(sign[0], '?').removeprefix('PLAYING CARD').replace('BLACK', '')} "


def _read_all(
    items: object, language: str, pattern: str, code: Callable[[re.Match[str], str | None], str]
) -> list[str]:
    texts = [items] if isinstance(items, str) else checks.listed("Cards", items, "['KS', 'QH']")
    if isinstance(items, set | frozenset):
        texts.sort(key=str)  # a set's order changes from run to run
    found = []
    item, between = re.compile(pattern), re.compile(_BETWEEN)
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"{brief(text)} is not a card. {_HOW}")
        tidy, at = _tidy(text), 0
        while (gap := between.match(tidy, at)) and gap.end() < len(tidy):
            if not (match := item.match(tidy, gap.end())):
                word = re.split("[ ,;]", tidy[gap.end() :])[0].upper()
                raise ValueError(f"Cannot read {brief(word)} in {brief(text)} as a card. {_HOW}")
            found.append(match)
            at = match.end()
    latin_t = _latin_t(found, language)
    return [code(match, latin_t) for match in found]


def _latin_t(found: list[re.Match[str]], language: str) -> str | None:
    """What a Latin T means: a ten in English, an ace (tūzas) in Lithuanian, None if unclear."""
    language = checks.one_of("language", language, LANGUAGES)
    if language == "lt":
        return "A"
    foreign = any(
        (match["rank"] or match["rank_last"]) in ("v", "b", "d", "dama", "valetas", "karalius")
        or re.search("[а-яčšžūųė]|pik|vyn|kry|gil|gn|rv", match[0])
        for match in found
    )
    return None if foreign or language == "ru" else "10"


def _card_code(match: re.Match[str], latin_t: str | None) -> str:
    typed = match["rank"] or match["rank_last"]
    if not typed:
        return JOKER if match["joker"] else ""
    rank = latin_t if typed == "t" else RANK_WORDS[typed]
    if rank is None:
        raise ValueError(
            f"The Latin T in {match[0].strip().upper()!r} is a ten in English, but beside "
            "Lithuanian or Russian it could be an ace. Write 10 or A."
        )
    return rank + SUIT_WORDS[match["suit"] or match["suit_first"]]


def _move_code(match: re.Match[str], latin_t: str | None) -> str:
    amount = f"{int(match['amount'].replace(' ', '')):+d}" if match["amount"] else ""
    named = f">{SUIT_WORDS[match['named']]}" if match["named"] else ""
    return _card_code(match, latin_t) + amount + named
