"""A class on the hub of docs/hosting.md: python benchmarks/hub.py [STUDENTS]

Students arrive two seconds apart. Thirty browsers would leave the server no processor, so each is
a light client that asks what a page asks: the files that one real Chromium fetched beforehand, a
kernel, each cell in turn, each chart's picture, and moves at each table. It answers no exercise.
"""

import asyncio
import html
import json
import re
import shutil
import sys
from contextlib import suppress
from itertools import chain
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from uuid import uuid4

import aiohttp
import psutil
from playwright.sync_api import sync_playwright
from sizes import sized

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser" / "hub"))
from conftest import run_hub

LESSON = "notebooks/01-eleven-and-a-half.ipynb"
LINK = f"/hub/user-redirect/voila/render/{LESSON}"
SECONDS_APART = 2
SECONDS_TO_READ = sized(1, 0)  # after each cell, and before each move
MOST_MOVES = sized(30, 2)  # at one table, the bots' included
MOST_SECONDS = 600  # for one student
CHART_WIDTH = 700


def files_of_the_page(hub):
    """What Chromium fetches on a first visit, as paths under the user's address."""
    hub.enrol_at_school("first")
    base = f"{hub.url}/user/first/"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(120_000)
        hub.log_in(page, "first", LINK)
        page.locator(".cg-output button:visible").first.wait_for()
        urls = page.evaluate("performance.getEntriesByType('resource').map(one => one.name)")
    return [url.removeprefix(base) for url in urls if "/api/kernels" not in url and base in url]


class Student:
    """One visit to the lesson. The tab stays open for as long as the `session`."""

    def __init__(self, hub, name, session):
        self.hub, self.name, self.session = hub, name, session
        self.base = f"{hub.url}/user/{name}/"
        self.widgets, self.move_seconds = {}, []
        self.arrived = self.live = self.reading = None
        self.messages = asyncio.Queue()

    async def visit(self, files):
        self.arrived = perf_counter()
        await self.log_in()
        lease = await self.session.ws_connect(f"{self.base}cardgames/kernel/{LESSON}")
        await asyncio.gather(*(self.fetch(self.base + file) for file in files))
        page = await lease.receive_json()
        kernel = f"{self.base}api/kernels/{page['kernelId']}/channels"
        self.channels = await self.session.ws_connect(kernel, max_msg_size=0)
        # A socket answers the server's pings only while it is being read.
        self.reading = asyncio.gather(self.listen(lease), self.listen(self.channels))
        for code in page["code"]:
            known = set(self.widgets)
            await self.ask("execute_request", code=code, silent=False, allow_stdin=False)
            for widget in self.widgets.keys() - known:
                await self.use(widget)
            if self.live:
                await asyncio.sleep(SECONDS_TO_READ)

    async def fetch(self, url, form=None):
        async with self.session.request("POST" if form else "GET", url, data=form) as reply:
            return str(reply.url), (await reply.read()).decode("latin-1")

    async def log_in(self):
        """Follow the link through the login form and the wait for a server, to the page."""
        _, text = await self.fetch(self.hub.url + LINK)
        action = html.unescape(re.search(r'action="(.*?)"', text)[1])
        form = {"username": self.name, "password": self.hub.password}
        form["_xsrf"] = re.search(r'name="_xsrf" value="(.*?)"', text)[1]
        url, text = await self.fetch(self.hub.url + action, form)
        if "/spawn-pending/" in url:
            progress = f"{self.hub.url}/hub/api/users/{self.name}/server/progress"
            await self.fetch(f"{progress}?_xsrf={re.search(r'xsrf_token: .(.*).,', text)[1]}")
            await self.fetch(url)

    async def listen(self, socket):
        async for message in socket:
            self.messages.put_nowait(message.json())
        self.messages.put_nowait(None)

    async def ask(self, kind, **content):
        """Send a message to the kernel, and follow the widgets' states until it is idle again."""
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": self.name, "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        await self.channels.send_json(message | {"channel": "shell"})
        while reply := await self.messages.get():
            said = reply["content"]
            if reply["msg_type"] == "error":
                raise RuntimeError(f"{said['ename']}: {said['evalue']}")
            if reply["msg_type"] in ("comm_open", "comm_msg"):
                self.widgets.setdefault(said["comm_id"], {}).update(said["data"].get("state", {}))
            is_answer = reply["parent_header"].get("msg_id") == header["msg_id"]
            if is_answer and said.get("execution_state") == "idle":
                return
        raise ConnectionError("The kernel has gone.")

    async def use(self, widget):
        state = self.widgets[widget]
        if "_esm" in state:
            self.live = self.live or perf_counter()
        if "drawn" in state:
            update = {"method": "update", "state": {"width": CHART_WIDTH}, "buffer_paths": []}
            await self.ask("comm_msg", comm_id=widget, data=update)
            if state["drawn"] and json.loads(state["drawn"]["picture"])["width"] != CHART_WIDTH:
                raise RuntimeError("A chart was not drawn.")
        if "frame" in state:
            await self.play(widget)

    async def play(self, table):
        """Make the first move on offer, and let the bots answer, until the task has ended."""
        for _ in range(MOST_MOVES):
            frame = self.widgets[table]["frame"]
            offers = chain(*(frame["moves"] or {}).values(), frame["actions"])
            moves = [offer["value"] for offer in offers if offer["action"] == "move"]
            if frame["outcome"] or not (moves or frame["wait"]):
                return
            await asyncio.sleep(SECONDS_TO_READ if moves else frame["wait"] / 1000)
            request = {"action": "move", "value": moves[0]} if moves else {"action": "bot"}
            content = {"value": None, "token": frame["token"]} | request
            start = perf_counter()
            await self.ask("comm_msg", comm_id=table, data={"method": "custom", "content": content})
            self.move_seconds.append(perf_counter() - start)
            if self.widgets[table]["frame"]["token"] == frame["token"]:
                raise RuntimeError(f"The table did not make the move {request}.")


def megabytes(processes):
    """Their proportional set size, in which a shared page is split among those that share it."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


async def attend(student, delay, files):
    """What went wrong for `student`, if anything."""
    await asyncio.sleep(delay)
    try:
        await asyncio.wait_for(student.visit(files), MOST_SECONDS)
    except Exception as error:
        return f"{student.name}: {error!r}"


async def hold_lesson(hub, count, files):
    students = []
    for number in range(count):
        hub.enrol_at_school(f"student{number}")
        session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=8),  # a browser's six, and two websockets
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # Cookies from a bare IP address.
            raise_for_status=True,
        )
        students.append(Student(hub, f"student{number}", session))
    start, own_start = perf_counter(), process_time()
    visits = (attend(one, i * SECONDS_APART, files) for i, one in enumerate(students))
    failures = [*filter(None, await asyncio.gather(*visits))]
    print(f"{count} students, {len(failures)} failures", *failures, sep="\n")
    print(f"{perf_counter() - start:.0f} s, clients' CPU {process_time() - own_start:.1f} s")
    report(hub, students, start)
    await asyncio.gather(*(student.session.close() for student in students))
    return len(failures)


def report(hub, students, start):
    live = [student for student in students if student.live]
    waits = [student.live - student.arrived for student in live]
    print(f"{len(live)} live {max(one.live for one in live) - start:.0f} s after the first link")
    print(f"from link to first widget: median {median(waits):.1f} s, longest {max(waits):.1f} s")
    moves = [1000 * seconds for student in students for seconds in student.move_seconds]
    slow = quantiles(moves, n=20)[-1]
    print(f"{len(moves)} moves: median {median(moves):.0f} ms, 95th percentile {slow:.0f} ms")
    running = [hub.processes(student.name) for student in live]
    each, servers = [megabytes(one) for one in running], [megabytes(one[:1]) for one in running]
    print(f"PSS of a student at the end: median {median(each):.0f} MB, most {max(each):.0f} MB")
    print(f"of which the server: median {median(servers):.0f} MB")
    shared = {hub.process, *hub.process.children()} - {one[0] for one in running if one}
    shared -= set(hub.processes("first"))
    print(
        f"hub and proxy: {megabytes(shared):.0f} MB, in all {megabytes(shared) + sum(each):.0f} MB"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, run_hub(Path(scratch)) as hub:
        count = int(sys.argv[1]) if sys.argv[1:] else sized(30, 1)
        sys.exit(asyncio.run(hold_lesson(hub, count, files_of_the_page(hub))))
