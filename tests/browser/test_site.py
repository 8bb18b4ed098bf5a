"""The site of plain files, under a sub-path and over plain http, as a class uses it."""

import json
import os
import re
import shutil
import subprocess
import time
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from cardgames import charts
from cardgames.classroom.work import find_work_lines
from cardgames.running.lessons import START, lessons_in
from cardgames.running.page import rendering
from cardgames.running.site import build

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
COURSE = "school/year%209"
PHONE = {"width": 390, "height": 800}
# Notes the text that Python sends for each cell, as a notebook would store it.
EAVESDROP = """
    window.said = {};
    window.Worker = class extends Worker {
        cells = [];
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({ data }) => {
                const { output, done } = JSON.parse(data);
                if (output) said[this.cells[0]] += output.text ?? output.data;
                if (done !== undefined) this.cells.shift();
            });
        }
        postMessage(request) {
            this.cells.push(request.cell);
            said[request.cell] = "";
            super.postMessage(request);
        }
    };
"""


@pytest.fixture(scope="module")
def npm(program, chromium):
    program("npm", debian="npm")


@pytest.fixture(scope="module")
def course(npm, static_host):
    folder = static_host.folder / unquote(COURSE)
    assert build(NOTEBOOKS / START, folder) == []
    return folder


def write_code(editor, code):
    editor.get_by_role("textbox", name="Your Python").fill(code)
    editor.get_by_role("button", name="Run").click()


@pytest.mark.parametrize("name", [path.stem for path in lessons_in(NOTEBOOKS)])
def test_every_page_gives_the_stored_outputs(course, visit, static_host, name):
    static_host.asked.clear()
    lesson = visit(f"{COURSE}/{name}.html?everything=1", EAVESDROP)
    page, requests = lesson.page, []
    page.on("request", lambda request: requests.append(request.url))
    lesson.wait_for_cells()

    stored = {
        cell.id: "".join(one.get("text") or one.data["text/plain"] for one in cell.outputs)
        for cell in rendering.code_cells(nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4))
    }
    said = page.evaluate("said")
    assert {cell: said[cell] for cell in stored} == stored
    expect(page.locator("[data-mime-type*=widget]:not(:has(.cg-widget, svg))")).to_have_count(0)
    assert lesson.errors == []
    assert all(re.match("(blob:)?http://school.test:|data:", url) for url in requests)
    assert {code for _, code in static_host.asked} == {200}
    needs_decoder = any("chardet" in path for path, _ in static_host.asked)
    assert needs_decoder == (name == "teacher")
    for link in page.locator("a[href]:not([href^='#'], [href*='//'])").all():
        assert (course / unquote(urlsplit(link.get_attribute("href")).path)).is_file()


def test_a_lesson_from_its_first_guess_to_the_teachers_summary(
    course, visit, static_host, open_notebook
):
    lesson = visit(f"{COURSE}/", **PHONE)
    page = lesson.page
    lesson.wait_for_cells()
    assert not page.evaluate("isSecureContext")
    expect(page.locator("tbody", has_text="Fifty-One")).to_have_css("display", "grid")
    static_host.asked.clear()
    page.get_by_role("link", name="Counting and the long run").first.click()
    page.get_by_role("radio", name="About 6 times").check()
    fetched = {Path(path).name for path, _ in static_host.asked}
    assert fetched == {"05-counting.html", "build.json"}

    page.context.set_offline(True)
    page.get_by_role("button", name="Lock it in").click()
    page.get_by_role("link", name="Next part").click()
    page.locator(".cg-held[data-value=QH]").click(position={"x": 10, "y": 30})
    expect(page.get_by_text("The queen makes")).to_be_visible()
    lesson.go_to("Count the cards")
    box = page.locator("[data-task=one-card-fits]")
    box.get_by_role("textbox").fill("8/52")
    box.get_by_role("button", name="Check").click()
    expect(box).to_have_attribute("data-done", "")
    lesson.go_to("Hand in")
    page.get_by_role("main").get_by_role("textbox", name="Your name").fill("Owl")
    field = page.locator("main .cg-copy-line:visible input")
    expect(field).to_have_value(re.compile(r"^\[work \| Owl \| 05-counting"))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    in_lab = open_notebook("from cardgames.classroom import restore_work\nrestore_work()").output(0)
    in_lab.get_by_text("Paste your line").click()
    in_lab.get_by_label("Paste your hand-in lines").fill(field.input_value())
    in_lab.get_by_role("button", name="Bring back my work").click()
    expect(in_lab).to_contain_text("Your work is back in 05-counting")
    expect(in_lab.get_by_label("Your name")).to_have_value("Owl")

    teacher = visit(f"{COURSE}/teacher.html?everything=1")
    teacher.wait_for_cells()
    teacher.page.context.set_offline(True)
    inbox = teacher.page.get_by_role("region", name="Inbox")
    with teacher.page.expect_file_chooser() as chooser:
        inbox.get_by_role("button", name="Add a file").click()
    form = f"Имя;Работа\r\nСова;{field.input_value()}\r\n".encode("cp1251")
    chooser.value.set_files({"name": "form.csv", "mimeType": "text/csv", "buffer": form})
    expect(inbox).to_contain_text("1 student handed in")
    with teacher.page.expect_download() as download:
        inbox.get_by_role("button", name="Download the mark book").click()
    assert "Owl" in Path(download.value.path()).read_text("utf-8-sig")

    links = teacher.page.get_by_role("region", name="A link for the class")
    links.get_by_role("combobox", name="Lesson").select_option("05-counting")
    links.get_by_role("textbox", name="Class code").fill("tiger")
    expect(links).to_contain_text(f"/{COURSE}/05-counting.html?code=tiger")
    expect(links.get_by_role("img", name="QR code")).to_be_visible()
    paper = teacher.page.get_by_role("region", name="Hand-outs")
    paper.get_by_role("combobox", name="Language").select_option(label="Русский")
    expect(paper.frame_locator("iframe").locator("body")).to_contain_text("карт")
    assert lesson.errors == teacher.errors == []


@pytest.mark.parametrize("where", ["site", "server"])
def test_stop_ends_a_loop_and_keeps_the_code_and_the_match(request, where):
    if where == "site":
        request.getfixturevalue("course")
        lesson = request.getfixturevalue("visit")(f"{COURSE}/12-change-a-rule.html?everything=1")
        lesson.wait_for_cells()
        lesson.page.context.set_offline(True)
    else:
        notebook = NOTEBOOKS / "12-change-a-rule.ipynb"
        lesson = request.getfixturevalue("open_page")(copy_of=notebook, everything=True)
    page = lesson.page
    rule, task, table = (
        page.locator(f"[data-cell={one}]") for one in ("my-game", "your-code", "my-table")
    )
    starter = rule.get_by_role("textbox").input_value()
    write_code(rule, starter.replace("return 100", "return 100 +"))
    expect(rule.locator(".cg-output")).to_contain_text("SyntaxError")
    expect(table).to_contain_text("This needs your code")
    write_code(rule, starter.replace("return 100", "return 77"))
    table.locator(".cg-held[data-fit=yes]").first.click(position={"x": 10, "y": 30})
    expect(table.locator(".cg-held")).to_have_count(6)

    # No interrupt could end this one.
    loop = "while True:\n    try:\n        while True: print(1)\n    except BaseException: pass"
    write_code(task, loop)
    expect(task.locator(".cg-output")).to_contain_text("1\n1")
    task.get_by_role("button", name="Stop").click()
    expect(task.get_by_role("status")).to_contain_text("Stopped")
    expect(task.get_by_role("textbox")).to_have_value(loop)
    expect(table).to_contain_text("This needs your code", timeout=90_000)
    rule.get_by_role("button", name="Run").click()
    expect(table.locator(".cg-held")).to_have_count(6)

    task.get_by_role("textbox").fill("")
    page.keyboard.type("def penalty(card):\nreturn 0")
    expect(task.get_by_role("textbox")).to_have_value("def penalty(card):\n    return 0")
    page.get_by_role("button", name="Start afresh", exact=True).click()
    expect(page.locator("[data-cell=my-game] textarea")).to_have_value(starter)
    assert lesson.errors == []


def test_a_teachers_own_lesson_and_its_next_build(npm, visit, static_host, tmp_path):
    plot = new_code_cell("plt.plot([1, 2])")
    png = b64encode(charts.png(charts.bars({"a": 1}, "One"))).decode()
    plot.outputs = [new_output("display_data", {"image/png": png, "text/plain": "Two points"})]
    cells = [
        new_markdown_cell("# Dice\n\nHalf is $\\frac12$. [Rules](my%20rules.txt) [Lost](lost.txt)"),
        new_code_cell("import matplotlib.pyplot as plt\nfrom cardgames.classroom import predict"),
        plot,
        new_markdown_cell("[More](more.ipynb)"),
        new_code_cell("from IPython.display import Markdown\nMarkdown('Some **bold** words')"),
        new_code_cell("predict('Yes', 'No')"),
    ]
    notebook, site = tmp_path / "žaidimas 1.ipynb", static_host.folder / "own"
    nbformat.write(new_notebook(cells=cells), notebook)
    notebook.with_suffix(".exercises.py").write_text("EXERCISES = []")
    nbformat.write(new_notebook(cells=[new_markdown_cell("# More")]), tmp_path / "more.ipynb")
    (tmp_path / "my rules.txt").write_text("Roll.")
    (tmp_path / "marks.csv").write_text("Owl,3")
    imports, plotting, link = build(notebook, site)
    assert "`import matplotlib.pyplot as plt` cannot run" in imports
    assert "`plt.plot([1, 2])` cannot run in a browser. Its stored output is shown" in plotting
    assert "lost.txt" in link
    assert {path.name for path in site.glob("m*")} == {"more.html", "my rules.txt"}
    assert "Mozilla Public License" in (site / "licences" / "pyodide.txt").read_text("utf-8")
    # With no word from the host, a browser trusts its copy of a file for a tenth of the file's age.
    for path in site.rglob("*"):
        os.utime(path, (1e9, 1e9))

    lesson = visit("own/")
    page, address = lesson.page, lesson.page.url
    expect(page.get_by_role("img", name="Two points")).to_be_visible()
    expect(page.locator(".cg-output strong", has_text="bold")).to_be_visible()
    expect(page.locator("mjx-container svg")).to_be_visible()
    page.get_by_role("radio", name="Yes").check()
    page.get_by_role("button", name="Lock it in").click()
    expect(page.get_by_text("You said: Yes")).to_be_visible()

    cells[0].source = "# Dice again"
    nbformat.write(new_notebook(cells=cells), notebook)
    (site / "CNAME").write_text("ours")
    build(notebook, site)
    assert not (site / "my rules.txt").exists()
    assert (site / "CNAME").exists()
    page.goto("about:blank")
    page.goto(address, wait_until="commit")
    expect(page.get_by_role("heading", name="Dice again")).to_be_visible()
    expect(page.get_by_text("You said: Yes")).to_be_visible()
    assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"

    (site / "build.json").unlink()
    with pytest.raises(ValueError, match="is not from an earlier build, so nothing was written"):
        build(notebook, site)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"java_script_enabled": False}, "JavaScript switched off"),
        ({"script": "delete Array.prototype.flat"}, "This browser is too old"),
        # As a browser with WebAssembly switched off has it.
        (
            {
                "script": """window.Blob = class extends Blob { constructor([text], options) {
                    super(["delete self.WebAssembly;", text], options) } }"""
            },
            "This browser cannot run Python",
        ),
    ],
)
def test_a_browser_that_cannot_run_it_shows_the_text_and_why(course, visit, options, reason):
    page = visit(f"{COURSE}/05-counting.html", **options).page
    expect(page.get_by_text(reason)).to_be_visible()
    expect(page.get_by_role("heading", name="Guess first")).to_be_visible()


def firefox(program, scratch, address, proxy):
    # Whatever Firefox would fetch for itself goes to our own host, and no further.
    settings = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1"}
    settings |= {"http_port": proxy, "ssl_port": proxy, "failover_direct": False}
    lines = [
        f'user_pref("network.proxy.{name}", {json.dumps(settings[name])});' for name in settings
    ]
    (scratch / "user.js").write_text("\n".join(lines))
    path = program("firefox-esr", "firefox", debian="firefox-esr")
    return [path, "--headless", "--no-remote", "--profile", scratch, address]


def webkit(program, scratch, address, proxy):
    found = map(str, Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    browser = program("MiniBrowser", *found, debian="libwebkit2gtk-4.1-0")
    return [program("xvfb-run", debian="xvfb xauth"), "--auto-servernum", browser, address]


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_lesson_in_another_browser(course, program, static_host, tmp_path, browser):
    """Playwright drives only its own builds of these browsers, so a script in the page does."""
    student = Path(__file__).with_name("site_student.js").read_text("utf-8")
    page = course / f"{browser.__name__}.html"
    shutil.copy(course / "05-counting.html", page)
    with page.open("a", encoding="utf-8") as file:
        file.write(f'<script type="module">{student}</script>')
    static_host.asked.clear()
    address = f"{static_host.url}/{COURSE}/{page.name}"
    command = browser(program, tmp_path, address, static_host.server_port)
    process = psutil.Popen(
        command, env=os.environ | {"HOME": str(tmp_path)}, stdout=subprocess.DEVNULL
    )
    try:
        deadline, reports = time.monotonic() + 240, []
        while not reports and time.monotonic() < deadline and process.poll() is None:
            time.sleep(0.2)
            reports = [unquote(path) for path, _ in static_host.asked if "/report?" in path]
    finally:
        processes = [*process.children(recursive=True), process]
        for one in processes:
            with suppress(psutil.NoSuchProcess):
                one.terminate()
        psutil.wait_procs(processes, timeout=20)
    assert [found.work.student for found in find_work_lines("".join(reports))] == ["Owl"], reports
