"""Rule sheets, worksheets and the answer key as web pages to print. Each page stands alone."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from cardgames.classroom.exercises import Exercise
from cardgames.engine.game import Game
from cardgames.language import Text

MACHINE_TRANSLATION = Text("A machine translation from English. No native speaker has checked it.")
STYLE = (Path(__file__).parent / "handouts.css").read_text(encoding="utf-8")


def rule_page(game: Game[Any], language: str = "en") -> str:
    """One page with `game.rule_sheet()`, and the rule numbers down its side."""
    title, (aim, *lines) = game.title.say(language), game.rule_sheet()
    cells = [(line.rule or "", line.under(None).say(language)) for line in lines]
    rows = [f"<tr><th>{escape(rule)}</th><td>{escape(words)}</td></tr>" for rule, words in cells]
    note = "" if language == "en" else f"<p>{escape(MACHINE_TRANSLATION.say(language))}</p>"
    body = [
        '<div class="suits" aria-hidden="true">♣<span>♦♥</span>♠</div>',
        f'<h1>{escape(title)}</h1><p class="aim">{escape(aim.say(language))}</p>',
        "<table>",
        *rows,
        f"</table><footer>{note}<code>{escape(repr(game))}</code></footer>",
    ]
    return _page(title, body, language)


def worksheet(title: str, exercises: Sequence[Exercise]) -> str:
    """A notebook's exercises, with room to answer them."""
    body = [f'<h1>{escape(title)}</h1><div class="name"><span>Name</span><span>Date</span></div>']
    for one in exercises:
        room = '<div class="room"></div>'
        if one.choices:
            room = '<p class="small">Circle one.</p>'
        elif not one.answer_code:
            room = f'<p class="small answer">{escape(one.how_to_answer)}:</p>'
        body.append(f"<section><h3>{one.title}</h3><p>{_words(one.text)}</p>{room}</section>")
    return _page(title, body)


def answer_key(lessons: Mapping[str, Sequence[Exercise]]) -> str:
    """Each exercise's question, answer and working, under its lesson's title."""
    body = ['<h1>Answer key</h1><div class="key">']
    for title, exercises in lessons.items():
        body.append(f"<h2>{escape(title)}</h2>")
        for one in exercises:
            answer, code = f": {_words(one.answer_text)}", ""
            if one.answer_code:
                answer, code = "", f"<pre>{escape(one.answer_code)}</pre>"
            body.append(
                f'<section><h3>{one.title}{answer}</h3><p class="question">{_words(one.question)}'
                f"</p><p>{_words(one.working)}</p>{code}</section>"
            )
    return _page("Answer key", [*body, "</div>"])


def _words(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def _page(title: str, body: Iterable[str], language: str = "en") -> str:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>\n{STYLE}</style>'
    return "\n".join([f'<!doctype html>\n<html lang="{language}">', head, *body, "</html>\n"])
