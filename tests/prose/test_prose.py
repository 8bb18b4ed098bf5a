"""Every number in a notebook's prose agrees with the library.

Each notebook has a file of its own name here, such as `05-counting.py`, with two things:

- `claims(nb)` yields phrases of the prose, as f-strings whose numbers the library works out.
  `nb.name` is a variable of the notebook once its cells have run, and `nb.shown("id")` is what
  the cell with that id shows. It may also assert what the prose says in words.
- `GIVEN` lists the phrases whose numbers are chosen and not found: "45 minutes", "30 deals".

Every phrase must be in the prose, and every number in the prose must be inside a phrase.
"""

import ast
import re
import runpy
from functools import cache, cached_property
from pathlib import Path

import nbformat
import pytest

from cardgames.classroom import exercises_by_notebook

HERE = Path(__file__).parent
FOLDER = HERE.parents[1] / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))

WORDS = "two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
VALUES = {word: n for n, word in enumerate(WORDS, 2)}
VALUES |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "hundred": 100, "thousand": 1000}
# "Seven cards" is a number, and "a seven" is a card.
COUNTED = (
    "cards|points|players|deals|hands|times|draws|tricks|ranks|suits|packs|ways|pairs|minutes|"
    "aces|kings|queens|jacks|jokers|obstacles|moves"
)
SPELT = re.compile(rf"\b({'|'.join(VALUES)})\b(?= (?:{COUNTED})\b)")
NOT_PROSE = re.compile(r"```.*?```|`[^`]*`|\]\([^)]*\)|</?\w[^>]*>|^[#> ]*\d+\. ", re.S | re.M)
NAMES = re.compile(
    r"\b(?:[2-9]|10)(?:[♣♦♥♠]|[cdhs]\b)|\b[ceohpbf]\d\d?\b|\b101\b|bridge 125|95% interval"
    r"|\(\d+ min\)"
    r"|\b(?:seat|step|part|lesson|exercise)s? \d\d?(?:(?:, | and | to | or )\d\d?)*\b"
)
NUMBER = re.compile(r"(?:(?<!\w)[-+])?(?:\d+(?:[.,/]\d+)*[½⅓⅔¼¾]?|[½⅓⅔¼¾])%?")


def plain(text):
    """`text` without code, links and emphasis, in lower case, and with its numbers in digits."""
    text = " ".join(NOT_PROSE.sub(" ", text).replace("*", "").replace("−", "-").lower().split())
    return SPELT.sub(lambda word: f"{VALUES[word[1]]:,}", text)


def faults(markdown, phrases):
    """A line for each phrase that the prose lacks, and for each number that is in no phrase."""
    prose, found = plain(markdown), []
    numbers = [number.span() for number in NUMBER.finditer(prose)]
    covered = [name.span() for name in NAMES.finditer(prose)]
    for phrase in phrases:
        spans = [
            place.span()
            for place in re.finditer(re.escape(plain(phrase)), prose)
            # "8.6%" is not in "28.6%".
            if not any(start < edge < end for start, end in numbers for edge in place.span())
        ]
        covered += spans
        found += [] if spans else [f"The prose does not say: {phrase}"]
    return found + [
        f"Nothing accounts for {prose[start:end]} in: {prose[max(start - 30, 0) : end + 30]}"
        for start, end in numbers
        if not any(low <= start and end <= high for low, high in covered)
    ]


class Variables:
    """The variables of a notebook. Its cells run on first use, without what they only show."""

    def __init__(self, notebook):
        self._cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        self._last_lines = {}

    @cached_property
    def namespace(self):
        namespace = {"__name__": "__main__"}
        for cell in self._cells:
            module = ast.parse(cell.source)
            last = module.body.pop() if isinstance(module.body[-1], ast.Expr) else None
            exec(compile(module, cell.id, "exec"), namespace)
            self._last_lines[cell.id] = last, dict(namespace)
        return namespace

    def __getattr__(self, name):
        return self.namespace[name]

    def shown(self, cell_id):
        """The value of the last line of that cell."""
        _ = self.namespace
        last, namespace = self._last_lines[cell_id]
        return eval(ast.unparse(last), namespace)


@cache
def variables(path):
    return Variables(nbformat.read(path, as_version=4))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_number_agrees_with_the_library(path):
    notebook = nbformat.read(path, as_version=4)
    own = HERE / f"{path.stem}.py"
    facts = runpy.run_path(str(own)) if own.exists() else {}
    claims = facts["claims"](variables(path)) if "claims" in facts else ()
    markdown = "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    found = faults(markdown, [*claims, *facts.get("GIVEN", ())])
    assert not found, "\n".join([f"See {own.name} beside this test.", *found])


@pytest.mark.parametrize("name", exercises_by_notebook())
def test_a_worked_solution_passes_when_pasted_into_its_notebook(name):
    for one in exercises_by_notebook()[name]:
        if one.answer_code:
            namespace = dict(variables(FOLDER / f"{name}.ipynb").namespace)
            exec(one.answer_code, namespace)
            assert one.check(namespace[one.answer.__name__])


@pytest.mark.parametrize(
    ("prose", "count"),
    [
        ("With **seven** cards,\nthe chance is 28.6%.", 0),
        ("## 2. Seat 1 plays 10♠ or `10S` on a seven (E3). Seven cards, the chance is 28.6%", 0),
        ("With seven cards, the chance is 28.7%.", 2),
        ("With eight cards, the chance is 28.6%.", 2),
        ("With 17 cards, the chance is 28.6%.", 2),
        ("With −7 cards, the chance is 28.6%.", 2),
        ("With 7 cards, the chance is 28.6%, or 2/7.", 1),
        ("With 7 cards, the chance is 28.6%. There are five kings.", 1),
    ],
)
def test_a_changed_or_stray_number_is_noticed(prose, count):
    assert len(faults(prose, ["7 cards", "the chance is 28.6%"])) == count
