"""Sentences that are put into a language only when they are shown."""

from __future__ import annotations

import gettext
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from cardgames import checks
from cardgames.cards import Card, Move

LANGUAGES = {"en": "English", "lt": "Lietuvių", "ru": "Русский"}


class Seat(NamedTuple):
    """A seat inside a sentence: it becomes the player's name, or "Seat 2"."""

    number: int


@dataclass(frozen=True)
class Text:
    """A sentence with gaps. Calling it fills them, and `say` gives the words.

    With a `plural`, the value `n` picks the form. A `rule` number is added in brackets.
    """

    english: str
    plural: str | None = None
    rule: str | None = field(default=None, kw_only=True)
    values: Mapping[str, object] = field(default_factory=dict, kw_only=True, hash=False)

    def __call__(self, **values: object) -> Text:
        return Text(self.english, self.plural, rule=self.rule, values=values)

    def under(self, rule: str | None) -> Text:
        """The same sentence, citing another rule."""
        return replace(self, rule=rule)

    def say(self, language: str = "en", names: Sequence[str] | None = None) -> str:
        """The words in `language`, with `names` for the seats."""
        catalogue = _catalogue(checks.one_of("language", language, LANGUAGES))
        count = self.values.get("n")
        if self.plural and isinstance(count, int):
            template = catalogue.ngettext(self.english, self.plural, abs(count))
        else:
            template = catalogue.gettext(self.english)
        gaps = {gap: _word(value, language, names) for gap, value in self.values.items()}
        words = template.format_map(gaps)
        return f"{words} ({self.rule})" if self.rule else words

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        unfilled = "{" in self.english and not self.values
        return repr(self.english if unfilled else self.say())


def number(value: float) -> str:
    """A whole number or a half as people write it: 9½, −3."""
    if value * 2 % 1:
        return f"{value:g}".replace("-", "−")
    units, half = divmod(abs(value), 1)
    return "−" * (value < 0) + (f"{int(units) or ''}½" if half else str(int(units)))


def verbatim(value: object) -> Text:
    """A number, a card or somebody's own words as a Text that no language changes."""
    return Text("{value}")(value=value)


def joined(*sentences: Text | None) -> Text:
    """The sentences one after another. Any None among them is left out."""
    gaps = {f"sentence{place}": text for place, text in enumerate(sentences) if text}
    return Text(" ".join(f"{{{gap}}}" for gap in gaps), values=gaps)


SEAT = Text("Seat {number}")
JOKER_NAME = Text("Joker")
SUIT_NAMES = {"C": Text("clubs"), "D": Text("diamonds"), "H": Text("hearts"), "S": Text("spades")}
ACTION_NAMES = {
    "draw": Text("draw"),
    "take": Text("take"),
    "pass": Text("pass"),
    "bridge": Text("bridge"),
}


def compiled_catalogue(language: str) -> bytes:
    """The translations into `language`, as the content of a .mo file.

    Only a site has that file, so that it needs no Babel. Elsewhere the .po file is the only copy.
    """
    path = Path(__file__).parent / "locale" / f"{language}.mo"
    if path.exists():
        return path.read_bytes()
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with path.with_suffix(".po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return compiled.getvalue()


def _word(value: object, language: str, names: Sequence[str] | None) -> str:
    match value:
        case Seat(seat):
            return names[seat] if names else SEAT(number=seat).say(language)
        case Text():
            return value.say(language, names)
        case Card() | Move():
            name = JOKER_NAME if value == "JK" else ACTION_NAMES.get(value)
            return name.say(language) if name else value.label
        case int() | float():
            return number(value)
        case tuple() | list():
            return ", ".join(_word(item, language, names) for item in value)
    return str(value)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.GNUTranslations(BytesIO(compiled_catalogue(language)))
