"""A match as one line of text. docs/saved-matches.md describes the format."""

from __future__ import annotations

import json
import re
import unicodedata
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterable, Iterator
from inspect import isabstract
from typing import Any, NamedTuple

from cardgames import checks
from cardgames.cards import Move
from cardgames.engine.chance import Seed
from cardgames.engine.deal import Deal
from cardgames.engine.game import Game

VERSION = 1
LONGEST_LINE = 100_000
_MOST_MOVES = 500_000
_LONGEST_HEADING = 4000
_DAMAGED = "This saved line is cut short or mistyped. Copy the whole line again, from CG1 on."
# Words that the compressor knows in advance, which keeps lines short. They are part of format 1,
# so they never change; a game or an option that is not among them just takes more room.
_KNOWN_WORDS = (
    b'["FiftyOne",["Bridge125",{"players":3,"target":125},["Pentagon",{"players":2,"draw":"one",'
    b'"target":100},"any","always","first","last",true,["ObstacleRace",{"players":4,"obstacles":'
    b'[11,55,66,77,88,99],"backward_jumps":true,"penalties_count":true,"target":10},'
    b'["HundredAndOne",{"players":4,"draw":"until","seven_draws":1,"king_draws":4,'
    b'"king_skips":false,"six":"match","cover_eight":false,"queen_bonus":"at_zero",'
    b'"reset_at_limit":false,"target":101},["ElevenAndAHalf",{"players":3,"jokers":0,'
    b'"trumps":null,"joker_names_trumps":false,"ace_penalty":1,"target":123},null,null,0,false,'
)


class Heading(NamedTuple):
    """All of a saved match but its moves."""

    game: Game[Any]
    seed: Seed
    deals: int | None
    minutes: float | None
    seconds: int
    time_was_up: bool


class Moves:
    """The moves of a saved match: one number, whose digits each choose among the legal moves."""

    def __init__(self, number: int, left: int) -> None:
        self._number = number
        self.left = left

    def next_among(self, legal: tuple[Move, ...]) -> Move:
        """The next move."""
        if not legal:
            raise ValueError(_DAMAGED)
        self._number, digit = divmod(self._number, len(legal))
        self.left -= 1
        return sorted(legal)[digit]


def write(heading: Heading, deals: Iterable[Deal]) -> str:
    """The line for a match that has played `deals` so far."""
    game, *settings = heading
    name = type(game).__name__
    if _own_games().get(name) is not type(game):
        raise ValueError(
            f"{name} is a variant of your own, so its matches cannot be saved: a saved line "
            "holds no code. Keep the cell that defines it, and the seed."
        )
    choices = [
        (before.legal_moves, turn.move)
        for deal in deals
        for before, turn in zip(deal.steps, deal.history, strict=False)
    ]
    number = 0
    for legal, move in reversed(choices):
        number = number * len(legal) + sorted(legal).index(move)
    text = json.dumps([name, game.options, *settings, len(choices)], separators=(",", ":"))
    packer = zlib.compressobj(9, wbits=-15, zdict=_KNOWN_WORDS)
    body = packer.compress(text.encode("ascii")) + packer.flush()
    body += number.to_bytes((number.bit_length() + 7) // 8)
    return f"CG{VERSION}-{_letters(body + _checksum(body))}"


def read(line: object) -> tuple[Heading, Moves]:
    """What `write` put into `line`."""
    line = checks.instance("A saved match", line, str, "the line from match.save()")
    if len(line) > LONGEST_LINE:
        raise ValueError(f"A saved line has at most {LONGEST_LINE:,} characters; this is longer.")
    tidy = "".join(
        sign
        for sign in unicodedata.normalize("NFKC", line).upper()
        if not sign.isspace() and unicodedata.category(sign) != "Cf"
    )
    parts = re.fullmatch(r"CG([0-9]{1,4})[-‐-―−](.*)", tidy.strip("`'\"“”‘’«».*>"))
    if not parts:
        raise ValueError(
            "This is not a saved match. A saved line starts with CG1- and stands alone."
        )
    if int(parts[1]) != VERSION:
        raise ValueError(
            f"This line says it has format {parts[1]}, and this release reads format {VERSION}. "
            "Check its first letters, or upgrade cardgames."
        )
    letters = parts[2].replace("-", "")
    try:
        signed = b32decode(letters + "=" * (-len(letters) % 8))
        body = signed[:-4]
        if _letters(body + _checksum(body)) != letters:
            raise ValueError(_DAMAGED)
        unpacker = zlib.decompressobj(wbits=-15, zdict=_KNOWN_WORDS)
        name, options, *settings, count = json.loads(unpacker.decompress(body, _LONGEST_HEADING))
        heading = Heading(_own_games()[name](**options), *settings)
        checks.whole("seconds", heading.seconds, 0, 2**40)
        count = checks.whole("moves", count, 0, _MOST_MOVES)
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        raise ValueError(_DAMAGED) from None
    return heading, Moves(int.from_bytes(unpacker.unused_data), count)


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4)


def _letters(signed: bytes) -> str:
    return b32encode(signed).decode("ascii").rstrip("=")


def _own_games() -> dict[str, type[Game[Any]]]:
    def family(game: type[Game[Any]]) -> Iterator[type[Game[Any]]]:
        for child in game.__subclasses__():
            yield child
            yield from family(child)

    return {
        game.__name__: game
        for game in family(Game)  # type: ignore[type-abstract]
        if game.__module__.startswith("cardgames.") and not isabstract(game)
    }
