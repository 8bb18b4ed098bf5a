"""What a teacher hands out, and the forms that offer it: pages to print, and a lesson's link."""

import json
import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import ascii_uppercase
from typing import Any
from urllib.parse import quote, urlencode, urljoin, urlsplit

from cardgames.classroom.course import SUFFIX, exercise_files, load
from cardgames.classroom.exercises import Exercise
from cardgames.classroom.forms import Fields, Form
from cardgames.display.widget import Json
from cardgames.engine import Game
from cardgames.games import GAMES
from cardgames.language import LANGUAGES, Text

MACHINE_TRANSLATION = Text("A machine translation from English. No native speaker has checked it.")
STYLE = Path(__file__).with_name("handouts.css").read_text(encoding="utf-8")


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


def exercise_pages(
    files: Sequence[Path], versions: int, beside: Game[Any] | None
) -> dict[str, str]:
    """By name, a worksheet for each exercise file, and the key, in so many `versions`."""
    pages = {}
    for n, letter in enumerate(ascii_uppercase[:versions]):
        ending, version = (f"-{letter}", f", version {letter}") if versions > 1 else ("", "")
        key = []
        for path in files:
            if exercises := [one.version(n) for one in load(path).exercises]:
                name, title = path.name.removesuffix(SUFFIX), title_of(path)
                pages[f"worksheet-{name}{ending}"] = worksheet(title + version, exercises, beside)
                key.append((title, exercises))
        pages[f"answer-key{ending}"] = answer_key(f"Answer key{version}", key)
    return pages


def worksheet(title: str, exercises: Sequence[Exercise], beside: Game[Any] | None = None) -> str:
    """A notebook's exercises, with room to answer them, to go `beside` that game's rule sheet."""
    body = [f'<h1>{escape(title)}</h1><div class="name"><span>Name</span><span>Date</span></div>']
    if beside is not None:
        body += _assumed_rules(beside, exercises)
    for one in exercises:
        room = '<div class="room"></div>'
        if one.choices:
            room = '<p class="small">Circle one.</p>'
        elif not one.answer_code:
            room = f'<p class="small answer">{escape(one.how_to_answer)}:</p>'
        body.append(f"<section><h3>{one.title}</h3><p>{_words(one.text)}</p>{room}</section>")
    return _page(title, body)


def _assumed_rules(game: Game[Any], exercises: Sequence[Exercise]) -> list[str]:
    """A note on the standard rules that the questions assume, if `game` has house rules."""
    kind = next((kind for kind in GAMES if isinstance(game, kind)), None)
    if kind is None or game == kind(game.players):
        return []
    standard, printed = kind(game.players), [line.say("en") for line in game.rule_sheet()]
    name = standard.title.say("en")
    words = [
        f"Your rule sheet for {name} has house rules. These questions do not use them: they "
        "assume the standard rules, unless a question says otherwise."
    ]
    if any(name in one.question for one in exercises):
        words += [rule for line in standard.rule_sheet() if (rule := line.say("en")) not in printed]
    return ['<aside class="rules">', *(f"<p>{escape(line)}</p>" for line in words), "</aside>"]


def answer_key(heading: str, lessons: Iterable[tuple[str, Sequence[Exercise]]]) -> str:
    """Each exercise's question, answer and working, under its lesson's title."""
    body = [f'<h1>{escape(heading)}</h1><div class="key">']
    for title, exercises in lessons:
        body.append(f"<h2>{escape(title)}</h2>")
        for one in exercises:
            answer, code = f": {_words(one.answer_text)}", ""
            if one.answer_code:
                answer, code = "", f"<pre>{escape(one.answer_code)}</pre>"
            body.append(
                f'<section><h3>{one.title}{answer}</h3><p class="question">{_words(one.question)}'
                f"</p><p>{_words(one.working)}</p>{code}</section>"
            )
    return _page(heading, [*body, "</div>"])


def title_of(exercise_file: Path) -> str:
    """The heading of the notebook beside `exercise_file`, or else the lesson's name."""
    name = exercise_file.name.removesuffix(SUFFIX)
    try:
        cells = json.loads(exercise_file.with_name(f"{name}.ipynb").read_bytes())["cells"]
        return str(re.findall(r"\A# (.+)", "".join(cells[0]["source"]))[0])
    except (LookupError, OSError, ValueError):
        return name


def _words(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def _page(title: str, body: Iterable[str], language: str = "en") -> str:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>\n{STYLE}</style>'
    return "\n".join([f'<!doctype html>\n<html lang="{language}">', head, *body, "</html>\n"])


class _HandoutForm(Form):
    files = "teacher.js", "handouts.js", "teacher.css"
    label = ""

    def __init__(self) -> None:
        self.text = f"{self.label}: a form, which needs a running notebook or a page."
        super().__init__(label=self.label)


class PaperBox(_HandoutForm):
    """Menus that choose a rule sheet, worksheets or their key, and a button that prints them."""

    label = "Hand-outs"

    def made_from(self, fields: Fields) -> Json:
        kinds = {"rules": "Rule sheet", "worksheet": "Worksheets", "answer-key": "Answer key"}
        kind = fields.menu("kind", "What to print", kinds, "rules")
        if kind == "rules":
            game = fields.game()
            return {"page": rule_page(game, fields.menu("language", "Language", LANGUAGES, "en"))}
        files, titles = exercise_files(), _titles()
        lesson = fields.menu("lesson", "Lesson", titles, min(titles))
        counts = {n: ", ".join(ascii_uppercase[:n]) for n in range(2, 7)}
        versions = fields.menu("versions", "Versions", {1: "One for all", **counts}, 1)
        pages = exercise_pages([files[lesson]], versions, Fields(fields.answers).game())
        wanted = [page for name, page in pages.items() if name.startswith(kind)]
        bodies = (page.partition("</style>")[2].removesuffix("</html>\n") for page in wanted)
        return {"page": _page(titles[lesson], ["<hr>".join(bodies)])}  # <hr> starts a new sheet.


class LinkBox(_HandoutForm):
    """A link to a lesson on the course's site, with a class code in it, as a large QR code."""

    label = "A link for the class"

    def made_from(self, fields: Fields) -> Json:
        import segno

        titles = {"index": "The start page", **_titles()}
        lesson = fields.menu("lesson", "Lesson", titles, "index")
        code = fields.text("code", "Class code, if you want one")
        address = fields.text("address", "Address of the course's site")
        if not re.fullmatch(r"(?i)https?://[^\s/]\S*", address):
            raise ValueError("Paste the address of the site, with its https:// or http://.")
        folder = re.sub(r"[?#].*", "", address)
        folder += "" if folder.endswith((".html", "/")) else "/"
        query = f"?{urlencode({'code': code})}" if code else ""
        link = urljoin(folder, f"{quote(lesson)}.html{query}")
        if re.fullmatch(r"localhost|127\..*|::1|0\.0\.0\.0", urlsplit(link).hostname or ""):
            raise ValueError(
                "Phones cannot reach this address, which means “this computer”. Put in the address "
                "that this computer has on the classroom's network."
            )
        picture = segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
        caption = titles[lesson] + f" · class code {code}" * bool(code)
        return {"link": link, "picture": picture, "caption": caption}


def _titles() -> dict[str, str]:
    return {name: title_of(path) for name, path in exercise_files().items()}
