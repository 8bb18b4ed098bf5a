"""Checks on what people pass in or paste, with errors that say what would work."""

from base64 import b32decode, b32encode
from collections.abc import Iterable, Mapping, Sequence
from inspect import get_annotations
from numbers import Integral
from reprlib import repr as brief
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin
from zlib import crc32

T = TypeVar("T")


def whole(name: str, value: object, low: int, high: int) -> int:
    """`value` as an int, if it is a whole number from `low` to `high`."""
    is_whole = isinstance(value, int | Integral) and not isinstance(value, bool)
    if is_whole and low <= (number := int(value)) <= high:  # type: ignore[call-overload]
        return number  # type: ignore[no-any-return]
    wanted = f"{name} must be a whole number from {low:,} to {high:,}, not {brief(value)}."
    raise (ValueError if is_whole else TypeError)(wanted)


def one_of(name: str, value: object, choices: Iterable[T]) -> T:
    """The one of `choices` that `value` stands for. Letter case does not matter."""
    choices = tuple(choices)
    tidy = value.strip().lower() if isinstance(value, str) else value
    if isinstance(tidy, Integral) and not isinstance(tidy, bool):
        tidy = int(tidy)
    for choice in choices:
        if type(tidy) is type(choice) and tidy == choice:
            return choice
    raise ValueError(f"{name} must be {either(map(repr, choices))}, not {brief(value)}.")


def allowed_values(kind: type) -> dict[str, Sequence[Any]]:
    """The values that each `bool`, `Literal[...]` or `Annotated[int, range]` attribute may have."""
    found: dict[str, Sequence[Any]] = {}
    for base in reversed(kind.__mro__):
        for name, hint in get_annotations(base).items():
            origin: object = get_origin(hint)
            if hint is bool or origin is Literal:
                found[name] = get_args(hint) or (False, True)
            elif origin is Annotated and isinstance(span := get_args(hint)[1], range):
                found[name] = span
    return found


def annotated(owner: object) -> dict[str, object]:
    """Those attributes of `owner`, checked and in standard form."""
    return {
        name: whole(name, getattr(owner, name), values[0], values[-1])
        if isinstance(values, range)
        else one_of(name, getattr(owner, name), values)
        for name, values in allowed_values(type(owner)).items()
    }


def listed(name: str, values: object, example: str) -> list[object]:
    """`values` as a list, if it is a list, a tuple or their like."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list such as {example}, not {brief(values)}.")
    return list(values)


def per_seat(name: str, values: object, players: int, low: int, high: int) -> tuple[int, ...]:
    """`values` as one whole number for each seat."""
    numbers = listed(name, values, str([max(low, 0)] * players))
    if len(numbers) != players:
        raise ValueError(f"{name} needs {players} numbers, one for each seat, not {len(numbers)}.")
    return tuple(whole(f"Each of {name}", number, low, high) for number in numbers)


def instance(name: str, value: object, kind: type[T], example: str) -> T:
    """`value`, if it is a `kind`."""
    if not isinstance(value, kind):
        got = f"the class {value.__name__}" if isinstance(value, type) else brief(value)
        raise TypeError(f"{name} must be a {kind.__name__}, such as {example}, not {got}.")
    return value


def either(words: Iterable[str]) -> str:
    """The words as "a, b or c"."""
    *first, last = words
    return f"{', '.join(first)} or {last}" if first else last


def to_letters(body: bytes) -> str:
    """`body` and then its CRC-32, big-endian, in base 32 without padding."""
    return b32encode(body + crc32(body).to_bytes(4)).decode("ascii").rstrip("=")


def from_letters(letters: str) -> bytes:
    """The body that `to_letters` wrote, or a ValueError if `letters` are cut or mistyped."""
    body = b32decode(letters + "=" * (-len(letters) % 8))[:-4]
    if to_letters(body) != letters:
        raise ValueError("The checksum does not match.")
    return body
