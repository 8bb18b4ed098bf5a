"""Writing the hand-outs to a folder, and reading which game and house rules they are for."""

import re
from collections.abc import Iterable
from hashlib import blake2b
from itertools import takewhile
from os import PathLike
from pathlib import Path
from reprlib import repr as brief
from typing import Any

from cardgames import checks
from cardgames.classroom import course, handouts
from cardgames.engine import Game, checked_game
from cardgames.games import GAMES
from cardgames.language import LANGUAGES

_WORDS = {"true": True, "yes": True, "false": False, "no": False, "none": None}


def paper(
    folder: str | PathLike[str],
    game: Game[Any] | None = None,
    language: str = "en",
    versions: int = 1,
    lessons: Iterable[str | PathLike[str]] | None = None,
) -> list[Path]:
    """The pages written to `folder`: the rules of `game` or of all, the worksheets and the key.

    The worksheets are those of the `lessons`, or of the course and the current folder, each in so
    many `versions`. A page from an earlier run is replaced, unless it has been edited since.
    """
    folder, language = Path(folder).expanduser(), checks.one_of("language", language, LANGUAGES)
    versions = checks.whole("versions", versions, 1, 26)
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder, such as hand-outs.")
    games = [kind() for kind in GAMES] if game is None else [checked_game(game)]
    pages = {
        f"rules-{_short(type(one))}-{language}": handouts.rule_page(one, language) for one in games
    }
    named = [lessons] if isinstance(lessons, str | PathLike) else lessons or course.exercise_files()
    pages |= handouts.exercise_pages(list(map(course.exercise_file, named)), versions, game)

    files = {folder / f"{name}.html": _sealed(page.encode("utf-8")) for name, page in pages.items()}
    for path in filter(Path.exists, files):
        there = path.read_bytes()
        if there != _sealed(there.rpartition(b"<!--")[0]):
            raise ValueError(f"{path} has your own edits. Rename it, or name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    return list(files)


def read_game(text: str) -> Game[Any]:
    """The game that `text` names, with its options: "101 players=3 draw=one". No code is run."""
    words = text.casefold().split()
    name = " ".join(takewhile(lambda word: "=" not in word, words))
    kind, options = _kind(name), dict[str, object]()
    for word in words[len(name.split()) :]:
        option, _, value = word.partition("=")
        if not (option and value) or option in options:
            raise ValueError(f"Cannot read {brief(word)}. Give each option once, like players=4.")
        options[option] = _WORDS.get(value, value)
        if re.fullmatch(r"-?[0-9]{1,9}(,[0-9]{1,9})*", value):
            numbers = tuple(map(int, value.split(",")))
            is_list = numbers[1:] or isinstance(getattr(kind, option, None), tuple)
            options[option] = numbers if is_list else numbers[0]
    try:
        return kind(**options)
    except TypeError as error:
        raise ValueError(error) from None


def _kind(name: str) -> type[Game[Any]]:
    """The one game whose title or class name begins with `name`."""
    start = re.sub(r"\W", "", name)
    names = {
        kind: (kind.__name__.lower(), re.sub(r"\W", "", str(kind.title).lower())) for kind in GAMES
    }
    found = [kind for kind in GAMES if any(own.startswith(start) for own in names[kind])]
    if len(found) != 1:
        fault = f"{brief(name)} is not the name of one game" if name else "No game is named"
        raise ValueError(f"{fault}. Begin with {checks.either(map(_short, GAMES))}.")
    return found[0]


def _short(kind: type[Game[Any]]) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])|(?<=[a-z])(?=\d)", "-", kind.__name__).lower()


def _sealed(page: bytes) -> bytes:
    """`page` with a checksum after it, by which a later run knows that nobody has edited it."""
    return page + f"<!-- {blake2b(page, digest_size=8).hexdigest()} -->\n".encode("ascii")
