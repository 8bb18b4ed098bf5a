"""The saved line of a match or a table, whose format is in docs/formats.md."""

import json
import re
import unicodedata
import zlib
from typing import Any

from cardgames import checks
from cardgames.language import Text

DAMAGED = Text("This saved line is cut short or mistyped. Copy the whole line again, from CG on.")
_NEWER = Text(
    "This line says it has format {format}, and this release reads formats 1 and 2. "
    "Check its first letters, or upgrade cardgames."
)
# Words that the compressor knows in advance, which keeps lines short. They are part of the
# formats, so they never change; a game or an option that is not among them takes more room.
_KNOWN_WORDS = (
    b'["FiftyOne",["Bridge125",{"players":3,"target":125},["Pentagon",{"players":2,"draw":"one",'
    b'"target":100},"any","always","first","last",true,["ObstacleRace",{"players":4,"obstacles":'
    b'[11,55,66,77,88,99],"backward_jumps":true,"penalties_count":true,"target":10},'
    b'["HundredAndOne",{"players":4,"draw":"until","seven_draws":1,"king_draws":4,'
    b'"king_skips":false,"six":"match","cover_eight":false,"queen_bonus":"at_zero",'
    b'"reset_at_limit":false,"target":101},["ElevenAndAHalf",{"players":3,"jokers":0,'
    b'"trumps":null,"joker_names_trumps":false,"ace_penalty":1,"target":123},null,null,0,false,'
)
_DICTIONARIES = {
    1: _KNOWN_WORDS,
    2: _KNOWN_WORDS + b'{"totals":[0,0,0],"dealer":"hard","home-made","unknown","slow","quick",'
    b'"lt","ru",true,{"table":{"people":[0,1,2],"names":[],"opponents":"medium","pace":"steady",'
    b'"language":"en","odds":true,"projector":false,"code":"","student":null,'
    b'"played_by":[["human"],["easy"],["medium"],["medium"]]}}]',
}


def with_table(line: str, table: dict[str, Any]) -> str:
    """The match of `line`, and beside it who plays it and how."""
    fields, extras, moves = decode(line)
    return encode(fields, extras | {"table": table}, moves)


def table_of(line: str) -> dict[str, Any] | None:
    """What `with_table` put into `line`, if anything."""
    return decode(line)[1].get("table")


def encode(fields: list[Any], extras: dict[str, Any], moves: bytes) -> str:
    """The line for a match. Without `extras` it has format 1, which every release reads."""
    version, heading = (2, [*fields, extras]) if extras else (1, fields)
    text = json.dumps(heading, separators=(",", ":"))
    packer = zlib.compressobj(9, wbits=-15, zdict=_DICTIONARIES[version])
    body = packer.compress(text.encode("ascii")) + packer.flush() + moves
    return f"CG{version}-{checks.to_letters(body)}"


def decode(line: object) -> tuple[list[Any], dict[str, Any], bytes]:
    """What `encode` was given. Whatever a chat or a word processor has added is passed over."""
    line = checks.instance("A saved match", line, str, "the line from match.save()")
    if len(line) > 100_000:
        raise ValueError(Text("A saved line has at most 100,000 characters; this is longer."))
    parts = re.search(r"(?s)(?<![^\W_])CG([0-9])(.*)", unicodedata.normalize("NFKC", line).upper())
    if not parts:
        raise ValueError(Text("This is not a saved match. A saved line starts with CG1- or CG2-."))
    if (version := int(parts[1])) not in _DICTIONARIES:
        raise ValueError(_NEWER(format=version))
    try:
        body = checks.from_letters(re.sub(r"[\W_]", "", parts[2]))
        unpacker = zlib.decompressobj(wbits=-15, zdict=_DICTIONARIES[version])
        fields = list(json.loads(unpacker.decompress(body, 10_000)))
        extras = {**fields.pop()} if version == 2 else {}
    except (ValueError, TypeError, IndexError, RecursionError, zlib.error):
        raise ValueError(DAMAGED) from None
    return fields, extras, unpacker.unused_data
