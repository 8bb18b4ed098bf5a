"""Reads a typed answer: its words are looked up in a list, and the rest is school arithmetic."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from numbers import Number
from reprlib import repr as brief

from cardgames.classroom.exercises.arithmetic import Reading, work_out

LONGEST = 200  # characters in an answer

# The words. Only those that cannot change an answer are passed over. Any other is refused, so
# that "more than 50" never passes for 50.

_FILLERS = """
    a about actually all almost also altogether am an and ans answer approx approximately are around
    at average basically be becomes being believe both ca calculated came can card chance choose
    circa close come could deal definitely equal essentially every exactly expect expected final
    find fit fitting for found gave get getting give got hand has have he hence her his i in is ish
    it its just likelihood likely make may mean move must my near nearly need now number of on only
    option overall pack play playable practically precisely pretty prob probability really result
    roughly round rounded say score she should simplified simplifies simply so solution somewhere
    still stuck that the their them then there therefore these they think this those thus time to
    total value very virtually was way we well which whole will with would yes you your
    apie ats atsakymas beveik būdai būdas būdų lygu maždaug tikimybė vidutiniškai yra
    вариантов вероятность около ответ почти приблизительно примерно равна равно способ способа
    способов это
"""
_UNITS = {
    "points": r"points?|pts?|penalty|ta?[sš]k\w*|очк\w+|балл\w*",
    "cards": r"cards?|kort\w+|карт\w*",
    "deals": r"deals?|dalijim\w+|partij\w+|раздач\w*|сдач\w*|парти\w+",
}
# These phrases only say how an answer was rounded, although their words alone would change it.
_ROUNDING = (
    r"more or less|or so|or thereabouts|something like|pretty much"
    r"|(?:works?|worked|comes?|came) out(?! of)|round(?:s|ed) (?:up|down|off)"
    r"|(?:correct )?to the nearest (?:whole )?(?:per ?cent|number|tenth|hundredth)"
    r"|(?:correct to )?(?<![.,/])(?:[1-9]|one|two|three|four) ?"
    r"(?:s\.? ?f|d\.? ?p|sig\.? figs?|significant (?:figure|digit)s?|decimal places?)"
)
_DENIAL = r"no|not|never|neither|nor|none|cannot|\w+n't|isnt|wrong|except|without|ne|не"
_HEDGE = r"maybe|perhaps|possibly|probably|either|might|(?:may|could) be|guess|unsure|between|gal"
_CHANGE = r"than|more|less|fewer|least|most|above|below|under|over|twice|double|half|up|but|each"
_SUBJECT = r"(?:the |my )?(?:chance|probability|answer|total|expected|average|mean|number)\b"
_WORD = r"[^\W\d_]+(?:'[a-z]+)?"
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
_SCALES = {"hundred": 100, "thousand": 1000}
NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split())}
NUMBER_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}

# Each way of writing a sign, and the one way that the parser knows. They are applied in order.
_NOTATION = {
    r"(?<![^\W\d])(?:per ?cent|pct|proc\w*|проц\w*)\b\.?": "%",
    r"[€$£]|\b(?:eur\w*|евро)": "",
    r"\bplus\b": "+",
    r"\b(?:minus|negative|минус)\b": "-",
    r"\*\*|\bto the power(?: of)?\b": "^",
    r"-\^": "^-",  # as tidy() leaves 10⁻³
    r" squared\b": "^2",
    r" cubed\b": "^3",
    r" (?:recurring|repeating)\b": "…",
    r"[×·⋅∗]|(?<![^\W\d])(?:[xх]|times|multiplied by)(?![^\W\d])": "*",
    r" / |\bdivided by\b|(?<=[\d)!]) ?: ?(?=\d|\w?\()": "÷",
    r",? ?\b(?:out of|over|iš|из)\b": " over ",
    r"\bsqrt\b": "√",
    r"\bfactorial ?(\([^()]*\))| factorial\b": r"\1!",
    r"(?<=[\d)]) ?choose|(?<![^\W\d])(?:ncr|comb|с)(?![^\W\d])": "c",
    r"\b(?:npr|perm)\b|\b[aа](?=\(\d+[,;]|_?\d+\^)": "p",
    r"\b([cp])_?(\d+)\^(\d+)": r"\1(\2;\3)",
    r"\b([cp]) ?\(([^(),;]+)[,;]": r"\1(\2;",
}
_GAP = "\t"  # stands for a word that was passed over, so that the digits around it stay apart
_BETWEEN_FORMS = r"[=≈~:]|\b(?:or|so)\b|[,;] (?![^()]*\))"
# Notation that people use in two ways, and the way that the parser does not take.
_SECOND_READINGS = {
    r"^([^/÷]+)[/÷]([^/÷]+)$": r"\1 over \2",
    r"(\d+/\d+)\^": r"(\1)^",
    r"(?<![\d.,])([1-9]\d{0,2})\.(\d{3})\b": r"\1\2",
    r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})\b": r"\1.\2",
    r"([.,]\d*)\(": r"\1*(",
    r"^(\d+)÷(\d+)$": r"\1/(\1+\2)",  # odds of 1:3
    r"(?<=[\d%]) - .*|(?<=\d)!$": "",  # a dash before another form, or an exclamation mark
}


def tidy(text: str) -> str:
    """`text` with plain digits, signs and single spaces, and no invisible characters."""
    # "28⅓" must become "28 1/3", and "10²" must not become "102".
    text = re.sub(r"([¼-¾⅐-⅞])\^", r"(\1)^", re.sub(r"([²³¹⁰-⁹]+)", r"^\1", text))
    text = unicodedata.normalize("NFKC", re.sub(r"([¼-¾⅐-⅞])", r" \1", text))
    text = text.translate(str.maketrans("−‐–—⁄∕’", "----//'"))
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def plain_answer(typed: str) -> str:
    """`typed` tidied and in lower case, without quotes, a full stop or a note on its rounding."""
    if len(typed) > LONGEST:
        raise ValueError(f"An answer can be {LONGEST} characters at most.")
    text = re.sub(r"(?<=\d) ?\.{3,}", "…", tidy(typed).lower()).strip("\"'“”„«» ").rstrip(". ")
    text = re.sub(rf",? ?\((?:to )?(?:{_ROUNDING})\.?\)|\b(?:{_ROUNDING})\b", "", text).strip(", ")
    # After a digit these are a decimal point and a factorial.
    return re.sub(r"(?<=[^\d\s)(+*/=-])(?:!+|\.(?=[ :]))", "", text)


def refuse_hedging(text: str) -> None:
    """Raises a ValueError if `text` denies or hedges."""
    if re.search(rf"\b({_DENIAL})\b|≠|(?<!\d)!=", text):
        raise ValueError("Say what the answer is, and leave out what it is not.")
    if re.search(rf"\b({_HEDGE})\b|\?", text):
        raise ValueError("Decide on one answer, and give it without a doubt.")


def is_filler(word: str, question: str = "") -> bool:
    """Whether `word` adds nothing: an everyday word, or one from the sentence that asks."""
    asking = re.findall(_WORD, "".join(re.findall(r"[^.?]*\?", question.lower())[-1:]))
    stem = re.sub("'(?:s|d|ll|m|re|ve)$|(?<=...)s$", "", word)
    is_known = not {word, stem, f"{stem}s"}.isdisjoint([*_FILLERS.split(), *asking])
    return is_known and not re.fullmatch(f"{_CHANGE}|or|times", word)


def in_digits(text: str) -> str:
    """`text` with "forty-five" as 45, and "eleven and a half" as 11 1/2."""

    def below_100(found: re.Match[str]) -> str:
        return str(sum(NUMBER_WORDS[word] for word in re.split("[- ]", found[0])))

    def scaled(found: re.Match[str]) -> str:
        return str(int(found[1] or 1) * _SCALES[found[2]] + int(found[3] or 0))

    def fraction(found: re.Match[str]) -> str:
        return f"{found[1] or 1}/{_PARTS.split().index(found[2]) + 2}"

    tens, ones, parts = ("|".join(w) for w in (_TENS.split(), _SMALL.split()[1:10], _PARTS.split()))
    text = re.sub(rf"\b(?:(?:{tens})[- ](?:{ones})|{'|'.join(NUMBER_WORDS)})\b", below_100, text)
    for word in _SCALES:
        text = re.sub(rf"(?<![\w.,/])(?:a|(\d+)) ({word})(?: (?:and )?(\d+))?", scaled, text)
    text = re.sub(rf"(?<![\w.,/])(?:a[- ]|(\d+)[- ]|(?=half))({parts})s?\b", fraction, text)
    text = re.sub(r"(?<=\d) point((?: \d+)+)", lambda found: "." + found[1].replace(" ", ""), text)
    return re.sub(r"[- ](?:and|&)[- ](?=\d+/)", " ", text)


def read_number(
    typed: object, question: str = "", unit: str = "", comma_is_decimal: bool = False
) -> Reading:
    """What `typed` comes to, as an answer to `question`. It may restate itself: "1/4, or 25%".

    `comma_is_decimal` says whether "1,600" alone is 1.6, as in Lithuanian, or 1600.
    """
    if isinstance(typed, bool) or not isinstance(typed, str | Number):
        raise TypeError(f'A number is written like "3/13" or "0.231", not {brief(typed)}.')
    text = _without_words(plain_answer(str(typed)), question, unit)
    text = re.sub(rf"(?<=[\d%…{_GAP}]) \(([^()]*)\)$", r": \1", text)  # as in "1/4 (25%)"
    forms = [bare for one in re.split(_BETWEEN_FORMS, text) if (bare := one.strip(f" ,{_GAP}"))]
    if not forms:
        raise ValueError("There is no number in that. Write one like 12, 3/13 or 0.231.")
    lone_comma = rf"^(-? ?\d+),(\d{{3}}(?: ?%|…|e.*|\(.*| ?\* ?10\^.*){'?' * comma_is_decimal})$"
    readings = [work_out(re.sub(lone_comma, r"\1.\2", form)) for form in forms]
    best = min(readings, key=lambda one: one.step)
    for one in readings:
        gap = abs(one.value - best.value)
        # After "=" any rounding restates. After "or", a rough number is a second guess.
        is_restated = bool(re.search("[=≈~]", text)) and gap <= one.step / 2
        if gap and not is_restated and not (one.agrees(best.value) and best.value * 2 % 1):
            raise ValueError("That gives two different numbers. Decide on one answer.")
    others = []
    for notation, second in _SECOND_READINGS.items():
        with suppress(ValueError):
            others.append(work_out(re.sub(notation, second, forms[readings.index(best)])))
    return replace(best, others=tuple(one for one in others if one.value != best.value))


def read_probability(typed: object, question: str = "") -> Reading:
    """The probability in "3/13", "0,231", "23.1 %" or a Python number."""
    reading = read_number(typed, question, comma_is_decimal=True)
    if not 0 <= reading.value <= 1:
        advice = "For a percentage, add the sign: 23.1%." if reading.step else "Check its brackets."
        raise ValueError(f"A probability lies between 0 and 1, and {reading} does not. {advice}")
    return reading


def _without_words(text: str, question: str, unit: str) -> str:
    """`text` in the parser's signs, with a gap for each word that adds nothing."""
    # Pass over a start such as "x =", "P(A | B) =" or "the chance of two kings is".
    text = re.sub(r"^(?:[^\W\d]|p.value) ?(?=[=≈])|\b[peр] ?\([^()]*[^\W\d][^()]*\)", "§", text)
    text = re.sub(r"^(?:[^=≈§]*§[^=≈]*[=≈])+", "", text).translate(str.maketrans("[]", "()"))
    if found := re.match(rf"{_SUBJECT}([^=:≈]*?)( is |[=:≈])", text):
        asked = re.findall(r"\w+", question.lower())
        if all(word in asked or is_filler(word) for word in re.findall(r"\w+", found[1])):
            text = f"answer {found[2].strip()} {text[found.end() :].strip()}"
    refuse_hedging(text)
    text = in_digits(text)
    if re.match(r"\D*[^\W\d](?: ?- |-)[\d.,]", text):
        raise ValueError("Is that a dash or a minus? Give the number alone, like 7 or -7.")
    if re.fullmatch(r"\D*50 ?[-/: ] ?50\D*", text):
        raise ValueError("Does that mean an even chance, or a calculation? Give one number.")
    for notation, sign in _NOTATION.items():
        text = re.sub(notation, sign, text)
    if unit:
        text = re.sub(rf"(?<![^\W\d])(?:{re.escape(tidy(unit).lower())})(?!\w)", _GAP, text)

    def passed_over(found: re.Match[str]) -> str:
        word = found[0]
        named = next((name for name, words in _UNITS.items() if re.fullmatch(words, word)), "")
        if word in ("over", "of", "in", "or", "so", "c", "p", "e"):
            return word
        if unit and named not in ("", unit) and re.search(r"\d ?$", text[: found.start()]):
            raise ValueError(f"The answer is in {unit}, not in {word}.")
        if named or word in [unit.removesuffix("s"), *unit.split()] or is_filler(word, question):
            return _GAP
        raise ValueError(f"Cannot tell what {brief(word)} means here. Give the number alone.")

    text = re.sub(_WORD, passed_over, text)
    # "Of" and "in" divide two whole numbers, as in "20 cards of the 52". Elsewhere they are words.
    text = re.sub(r"^([^/%.]*[\d)])\s+(?:of|in)\s[\sof]*(?=[\d(])", r"\1 over ", text)
    return re.sub(r"\b(?:of|in)\b", _GAP, text).strip()
