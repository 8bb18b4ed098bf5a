"""The course under /user/NAME/, as Binder and a school serve it."""

import re
import socket
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from cardgames import Match
from cardgames.classroom.work import find_work_lines

ROOT = Path(__file__).parents[3]
ANYONE = "/hub/user-redirect/"
LESSON = "voila/render/notebooks/05-counting.ipynb"
# Links that teachers were told to make by release 0.1.0.
RELEASED = {"lab/tree/notebooks/00-start.ipynb", "voila/render/notebooks/play.ipynb"}
# A card's left edge is never covered by its neighbour.
EDGE = {"position": {"x": 10, "y": 30}}
AS_OLD_SAFARI = "delete AbortSignal.any"
GUESS = "from cardgames.classroom import predict\npredict('Yes', 'No')"
TWO_TABLES = (
    """from cardgames import ElevenAndAHalf, play
from cardgames.classroom import hand_in
from cardgames.display.table.preferences import PAUSES_MS
PAUSES_MS["quick"] = 0""",
    "play(ElevenAndAHalf().position('KS QH', '5C 6D', seed=1), task='puzzle', odds=False)",
    "play(ElevenAndAHalf(players=2), seed=17, task='deal', odds=False, pace='quick')",
    "hand_in()",
)


def documented_links():
    pages = ("README.md", "docs/running.md", "docs/hosting.md")
    text = "\n".join((ROOT / page).read_text(encoding="utf-8") for page in pages)
    return RELEASED | set(re.findall(rf"(?:urlpath=|{ANYONE})([\w/.-]+\.ipynb)", text))


@pytest.fixture
def browser(chromium, hub):
    """One browser profile, in which no script may fail and nothing may be asked of another host."""
    errors, asked = [], []
    with chromium.new_context(viewport={"width": 1200, "height": 1000}) as context:
        context.set_default_timeout(60_000)
        context.add_init_script(AS_OLD_SAFARI)
        context.on(
            "weberror", lambda raised: errors.append(raised.error.stack or raised.error.message)
        )
        context.on("request", lambda request: asked.append(request.url))
        yield context
    # Voilà's front end overhears a JupyterLab that starts in another tab, with no effect but this.
    assert [error for error in errors if "Window name candidate" not in error] == []
    assert [url for url in asked if not url.removeprefix("blob:").startswith(hub.url)] == []


def hand_out(hub, name, *cells):
    """The link to a new notebook, of which each student gets a copy."""
    kernel = {"name": "python3", "display_name": "Python 3"}
    for home in hub.homes.iterdir():
        nbformat.write(new_notebook(cells=[*cells], metadata={"kernelspec": kernel}), home / name)
    return f"{ANYONE}voila/render/{name}"


def test_every_documented_link_opens(hub, browser):
    page = browser.new_page()
    hub.log_in(page, "owl", "/")
    assert page.url.startswith(f"{hub.url}/user/owl/lab/tree/notebooks/00-start.ipynb")
    expect(page.get_by_role("button", name="Open as a page")).to_be_visible()
    for link in sorted(documented_links()):
        page.goto(hub.url + ANYONE + link)
        if link.startswith("lab/"):
            expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(Path(link).name)
        else:
            expect(page.locator(".cg-output button:visible").first).to_be_attached()
        assert page.url.startswith(f"{hub.url}/user/owl/{link}")

    page.goto(f"{hub.url}{ANYONE}{LESSON}?theme=dark#count-the-cards")
    expect(page.get_by_role("heading", name="Count the cards")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_role("link", name="Card games").click()
    page.get_by_role("row").get_by_role("link", name="Counting and the long run").click()
    page.wait_for_url(f"**/user/owl/{LESSON}#*")
    page.goto(f"{hub.url}{ANYONE}{LESSON}?everything=1")
    expect(page.get_by_text("The queen makes")).to_be_visible()


def test_the_views_lead_to_each_other_and_a_kernel_ends_with_its_tab(hub, browser):
    link = hand_out(hub, "guess.ipynb", new_code_cell(GUESS))
    page = browser.new_page()
    hub.log_in(page, "owl", link)
    page.get_by_role("radio", name="Yes").check()
    page.get_by_role("button", name="Lock it in").click()
    page.get_by_text("Menu").click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open as a notebook").click()
    lab = opened.value
    # JupyterLab first reopens whatever this student had open before.
    expect(lab.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(["guess.ipynb"])
    expect(lab.get_by_text("| Idle")).to_be_visible()
    lab.locator(".jp-Notebook .cm-content", has_text="predict(").press("Shift+Enter")
    lab.wait_for_selector("[data-task][data-done]")

    others = set(hub.processes("owl"))
    with lab.expect_popup() as opened:
        lab.get_by_role("button", name="Open as a page").click()
    expect(opened.value.get_by_role("radio", name="Yes")).to_be_checked()
    (kernel,) = set(hub.processes("owl")) - others
    opened.value.close()
    assert psutil.wait_procs([kernel], timeout=30)[1] == []

    # Going to the page has saved the notebook, through the hook.
    (output,) = nbformat.read(hub.homes / "owl" / "guess.ipynb", 4).cells[0].outputs
    assert list(output.data) == ["text/plain"]


def test_two_students_in_one_browser_share_only_what_a_line_carries(hub, browser):
    page, link = browser.new_page(), hand_out(hub, "tables.ipynb", *map(new_code_cell, TWO_TABLES))
    puzzle, deal = page.locator("[data-task=puzzle]"), page.locator("[data-task=deal]")
    done, box = page.locator("[data-task][data-done]"), page.locator(".cg-hand-in:visible")
    name, field = box.get_by_label("Your name"), box.locator(".cg-work-line input")

    hub.log_in(page, "owl", link)
    name.fill("Ona")
    puzzle.locator(".cg-held[data-value=QH]").click(**EDGE)
    expect(done).to_have_count(1)
    deal.scroll_into_view_if_needed()
    offered = deal.locator(".cg-prompt button, .cg-held[data-fit=yes]").first
    for _ in range(100):
        offered.wait_for()
        if done.count() == 2:
            break
        offered.press("Enter")
        expect(deal).not_to_have_attribute("data-busy", "")
    expect(box).to_contain_text("1 result to pool")
    line = field.input_value()
    (found,) = find_work_lines(line)
    assert (found.work.finished, [result.n for result in found.work.results]) == (2, [1])

    page.goto(f"{hub.url}/hub/logout")
    hub.log_in(page, "fox", "/")
    assert page.url.startswith(f"{hub.url}/user/fox/voila/render/notebooks/00-start.ipynb")
    for private in (LESSON, "files/tables.ipynb", "api/contents/tables.ipynb"):
        assert page.request.get(f"{hub.url}/user/owl/{private}").status == 403
    page.goto(hub.url + link)
    expect(box).to_contain_text("No answers yet")
    expect(name).to_have_value("")
    expect(deal.locator(".cg-held")).to_have_count(7)
    expect(done).to_have_count(0)
    page.evaluate("localStorage.setItem('cardgames.last-match', 'a line of release 0.1.0')")
    deal.get_by_role("button", name="Save").press("Enter")
    expect(deal.locator(".cg-drawer")).to_contain_text("Paste a saved line")
    expect(deal.get_by_role("button", name="Resume the last match")).to_have_count(0)

    box.get_by_text("I have a line from before").click()
    box.get_by_label("Paste your line").fill(line)
    box.get_by_role("button", name="Bring back my work").click()
    expect(done).to_have_count(2)
    expect(field).to_have_value(line)


class Network:
    """A relay on loopback between the browser and the hub, whose connections can be cut."""

    def __init__(self, hub):
        self.listener, self.ends, self.is_up = socket.create_server(("127.0.0.1", 0)), [], True
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.hub_port = int(hub.url.rpartition(":")[2])
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.is_up = False
        while self.ends:
            with suppress(OSError), self.ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self.listener.accept()[0]
                if not self.is_up:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.hub_port))
                self.ends += near, far
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)


@pytest.fixture
def network(hub):
    relay = Network(hub)
    yield relay
    relay.cut()
    relay.listener.close()


@pytest.fixture
def phone(chromium):
    with chromium.new_context(viewport={"width": 390, "height": 844}) as context:
        context.set_default_timeout(60_000)
        context.add_init_script(AS_OLD_SAFARI)
        yield context


def test_a_match_outlives_a_dropped_connection_an_ended_kernel_and_a_stopped_server(
    hub, network, phone
):
    cell = "from cardgames import *\nplay(ObstacleRace(), 1, people=4)"
    link, page = hand_out(hub, "friends.ipynb", new_code_cell(cell)), phone.new_page()
    replace(hub, url=network.url).log_in(page, "fox", link)
    table, notice = page.locator(".cg-table"), page.locator(".cg-stopped")

    def play_move(number):
        table.get_by_role("button", name="Show cards").press("Enter")
        table.locator(".cg-held[data-action=move]").first.press("Enter")
        expect(table.locator(".cg-commentary li")).to_have_count(number + 1)

    def kernel():
        return max(hub.processes("fox")[1:], key=psutil.Process.create_time)

    play_move(1)
    first = kernel()
    network.cut()
    expect(notice).to_contain_text("The connection has dropped")
    notice.get_by_role("button").click()
    expect(notice).to_contain_text("cannot be reached")
    network.is_up = True
    expect(notice).to_be_empty()
    play_move(2)
    assert kernel() == first

    network.cut()
    first.kill()
    psutil.wait_procs([first], timeout=30)
    with page.expect_navigation():
        network.is_up = True
    play_move(3)

    kernel().kill()
    expect(notice).to_contain_text("gone to sleep")
    table.get_by_role("button", name="Save").click()
    assert len(Match.load(table.get_by_label("Keep this line").input_value()).deal.history) == 3
    table.get_by_role("button", name="Copy").click()
    expect(table.get_by_role("button", name="Copied")).to_be_visible()
    with page.expect_navigation():
        notice.get_by_role("button", name="Wake it up").click()
    play_move(4)

    home = page.context.new_page()
    home.goto(f"{network.url}/hub/home")
    # The hub's script gives the button its action only some time after the page has loaded.
    home.wait_for_function("window.jQuery?._data(document.getElementById('stop'), 'events')")
    home.locator("#stop").click()
    expect(home.locator("#stop")).to_be_hidden()
    with page.expect_navigation():
        notice.get_by_role("button").click()
    table.wait_for()
    play_move(5)
