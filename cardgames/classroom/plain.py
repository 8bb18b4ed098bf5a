"""Students' text, made fit to print."""


def plain(text: str, most: int) -> str:
    """`text` on one line of `most` characters, with no control codes for a notebook to obey."""
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    return text if len(text) <= most else f"{text[: most - 1]}…"
