"""`refresh` and `check` on a teacher's own lesson, whose library is the file rules.py beside it."""

import json
import re
import shutil
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from cardgames.running.command import main
from cardgames.running.storage import WIDGET_VIEW

RULES = "HAND, TALL, AT, NO, LINE, ANSWER, PASSES = 7, 1, 3, 99, 2, 48611, True"
CHANGED = "HAND, TALL, AT, NO, LINE, ANSWER, PASSES = 8, 1.05, 4, 10, 3, 48612, False"
CELLS = {
    "title": "# My lesson\nEveryone gets seven cards<!--= HAND -->. [On](next.ipynb#Next-part)",
    "setup": "import ipywidgets as w\nimport matplotlib.pyplot as plt\nfrom rules import *\nx = 1",
    "part": "## 2. Count\nFirst 1<!--= x -->.",
    "text": 'x = 2\nprint("Cards:", HAND)\nobject()',
    "later": "Then 2<!--= x -->, and 14<!--= below + HAND -->.",
    "value": "HAND",
    "chart": "plt.figure(figsize=(2, 2))\nplt.ylim(0, 9)\nplt.bar([0, 1], [4, 6 * TALL]);",
    "nested": (
        "class Both:\n    def _ipython_display_(self):\n        display(plt.figure(figsize=(1, 1)))"
        "\n        plt.plot([HAND])\nBoth()"
    ),
    "slider": "s = w.IntSlider(AT, max=10)\ns.observe(lambda _: 1 / (s.value - NO))\nw.VBox([s])",
    "button": 'b = w.Button(description="Go")\nb.on_click(lambda _: 1 / PASSES)\nb',
    "interact": "@w.interact(n=(0, 10))\ndef f(n):\n    print(n * LINE, 1 // (n - NO) * 0)",
    "exercise": (
        "from cardgames.classroom.exercises import Number\n"
        'Number(name="n", question="How many?", answer=ANSWER, working="Count.")'
    ),
    "working": 'Number(name="w", question="How many?", answer=1, working=f"Count {HAND}.")',
    "versions": (
        "from cardgames.classroom.exercises import vary\nmade = []\n"
        "@vary(n=range(2, 9))\ndef some(n=1):\n    made.append(1 / (PASSES or len(made) < 3))\n"
        '    return Number(name="v", question=f"{n}?", answer=n, working="Count.")\nsome'
    ),
    "menu": "m = w.Dropdown(options={'a': 1, 'b': NO})\nm.observe(lambda _: 1 / (m.value - 10))\nm",
    "set": "print(set('abcdefgh'))",
    "warning": "import warnings\nwarnings.warn('Careful')",
    "prediction": (
        "from cardgames.classroom.exercises.prediction import Prediction\n"
        'Prediction(name="p", question="How many?", work_out=lambda: ("", f"{ANSWER} do."))'
    ),
    "ignored": "# NBVAL_IGNORE_OUTPUT\nHAND",
    "raises": "# NBVAL_RAISES_EXCEPTION\n1 / 0",
    "skipped": "# NBVAL_SKIP\ninput()",
}


def write(path, *sources, **metadata):
    cells = [
        (new_markdown_cell if re.search("<!--|^#+ [^N]|^# Next", source) else new_code_cell)(source)
        for source in sources
    ]
    nbformat.write(new_notebook(cells=cells, metadata=metadata), path)
    return path


def command(*words):
    """What the command prints, and whether it succeeds."""
    with redirect_stdout(StringIO()) as printed:
        try:
            main(list(map(str, words)))
        except SystemExit as ending:
            return f"{printed.getvalue()}{ending.code}", False
    return printed.getvalue(), True


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    folder = tmp_path_factory.mktemp("check") / "9b [rudenį]"
    folder.mkdir()
    (folder / "rules.py").write_text(RULES, encoding="utf-8")
    (folder / "conftest.py").write_text("raise SystemExit", encoding="utf-8")
    (folder / "mine.exercises.py").touch()
    write(folder / "next.ipynb", "# Next part")
    path = write(folder / "mine.ipynb", *CELLS.values())
    assert command("refresh", path) == ("mine.ipynb: refreshed\n", True)
    return path


@pytest.fixture(scope="module")
def failures(lesson):
    """By cell, what `check` says once the library has changed and a lesson has gone."""
    folder = lesson.parent.with_name("changed")
    folder.mkdir()
    (folder / "rules.py").write_text(CHANGED, encoding="utf-8")
    path = Path(shutil.copy(lesson, folder))
    printed, passed = command("check", path)
    assert not passed
    assert path.read_bytes() == lesson.read_bytes()
    found = re.findall(r"(?ms)^(mine\.ipynb, part .*?, cell (\d+): .*?)\n\n", printed)
    return {list(CELLS)[int(number) - 1]: failure for failure, number in found}


def test_what_was_refreshed_passes_and_no_file_is_touched(lesson, monkeypatch):
    def files():
        return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}

    monkeypatch.chdir(lesson.parent)
    before = files()
    assert command("check", "mine.*") == ("mine.ipynb: passed\n", True)
    assert files() == before


def test_the_stored_notebook_shows_no_answer_and_no_dead_widget(lesson):
    assert not re.search(rf"48,?611|{re.escape(WIDGET_VIEW)}", lesson.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("text", r"part “2\. Count”, cell 4: x = 2"),
        ("text", r"-Cards: 7\s+\+Cards: 8"),
        ("text", r"accept it: cardgames refresh .*mine\.ipynb"),
        ("chart", r"(?s)6 tall.*6\.3 tall"),
        ("nested", r"(?s)y 7.*y 8"),
        ("slider", r"(?s)first state differs.*value=3.*value=4"),
        ("slider", r"Setting 'IntSlider' to 10 raises ZeroDivisionError"),
        ("button", r"Pressing 'Go' raises ZeroDivisionError"),
        ("interact", r"-10 0\s+\+15 0"),
        ("interact", r"Setting 'n' to 10 raises ZeroDivisionError"),
        ("exercise", r"(?s)48,?611.*48,?612"),
        ("working", r"-Count 7\.\s+\+Count 8"),
        ("versions", r"Making version D of the exercise raises ZeroDivisionError"),
        ("menu", r"Choosing option 1 of 'Dropdown' raises ZeroDivisionError"),
        ("prediction", r"-48611 do\.\s+\+48612"),
        ("title", r"says seven, and the library gives 8"),
        ("title", r"link to next\.ipynb is dead"),
        ("later", r"says 14, and the library gives 16"),
    ],
)
def test_each_change_is_told(failures, cell, said):
    assert re.search(said, failures[cell]), failures[cell]


def test_nothing_else_fails(failures):
    assert set(CELLS) - set(failures) == {
        "setup",
        "part",
        "set",
        "warning",
        "ignored",
        "raises",
        "skipped",
    }


def test_a_changed_picture_is_shown_beside_the_old_one(failures):
    with Image.open(re.search(r"side by side in (.*)", failures["chart"])[1]) as both:
        assert both.width > 2 * both.height * 0.9


def test_a_failing_cell_ends_the_run_and_what_was_never_stored_cannot_pass(tmp_path):
    path = write(tmp_path / "a.ipynb", "1", "1 / 0", "3")
    printed, passed = command("check", path)
    assert not passed
    assert re.search(r"(?s)cell 2: 1 / 0\n  The cell raises an error.*ZeroDivisionError", printed)
    assert "cell 1: there is nothing to compare with" in printed


def test_refresh_stores_the_same_file_every_time_and_touches_only_lessons(tmp_path, monkeypatch):
    kernel = {"name": "school", "display_name": "School", "language": "python"}
    start = write(
        tmp_path / "00-start.ipynb",
        "'Q♥'",
        "3<!--= 4 -->",
        CELLS["set"],
        CELLS["warning"],
        "object()",
        kernelspec=kernel,
    )
    mine = write(tmp_path / "13-mine.ipynb", "2")
    before = mine.read_bytes()
    monkeypatch.chdir(tmp_path)
    for outcome in ("refreshed", "unchanged"):
        printed, _ = command("refresh")
        assert printed.startswith(f"00-start.ipynb: {outcome}, but check will fail")
    assert nbformat.read(start, 4).metadata.kernelspec == kernel
    assert mine.read_bytes() == before


def test_with_no_names_check_runs_only_lessons_and_what_refresh_has_stored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    marks = tmp_path / "marks.csv"
    marks.write_text("Owl,9")
    write(tmp_path / "clear.ipynb", "open('marks.csv', 'w').close()")
    command("refresh", write(tmp_path / "stored.ipynb", "1"))
    printed, passed = command("check")
    assert passed
    assert re.fullmatch(r"clear\.ipynb: not run.*\nstored\.ipynb: passed\n", printed)
    assert marks.read_text() == "Owl,9"


def test_refresh_keeps_what_fails_or_is_saved_meanwhile_and_goes_on(tmp_path):
    broken = write(tmp_path / "a.ipynb", "1", "1 / 0")
    saved = write(tmp_path / "b.ipynb", "open('b.ipynb', 'w').write('\"newer\"')")
    before = broken.read_bytes()
    printed, _ = command("refresh", tmp_path)
    assert printed.endswith("Not refreshed: a.ipynb, b.ipynb.")
    assert (broken.read_bytes(), json.loads(saved.read_bytes())) == (before, "newer")


@pytest.mark.parametrize("verb", ["refresh", "check"])
def test_another_language_is_left_alone(verb, tmp_path):
    kernel = {"name": "ir", "display_name": "R", "language": "R"}
    path = write(tmp_path / "r.ipynb", "1 + 1", kernelspec=kernel)
    before = path.read_bytes()
    assert "it is in R" in command(verb, path)[0]
    assert path.read_bytes() == before
