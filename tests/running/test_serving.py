"""The server, started as a user starts it: as a process, from a folder of lessons."""

import asyncio
import json
import os
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Timer
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from tornado.httpclient import HTTPClientError
from tornado.websocket import websocket_connect

from cardgames.display.host import WIDGET_VIEW
from cardgames.running import lessons

fetch = build_opener(ProxyHandler({})).open


def listens(site):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", urlsplit(site).port)) == 0


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def served(folder, *words):
    """The site, page and token in the address that the command prints."""
    for name in (lessons.START, lessons.PLAY):
        prose = new_markdown_cell(f"This is {name}, and [this](gone.ipynb) is gone.")
        nbformat.write(new_notebook(cells=[prose]), folder / name)
    own = {name: str(folder / ".own") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR")}
    with subprocess.Popen(
        [sys.executable, "-m", "cardgames", *words, "--no-browser"],
        cwd=folder,
        env=os.environ | own,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as server:
        patience = Timer(120, server.kill)
        patience.start()
        try:
            address = re.compile(r"(http://localhost:\d+)(\S*)\?token=(\w{32,})")
            site, page, token = next(filter(None, map(address.search, server.stderr))).groups()
            # Jupyter prints its address a moment before it listens.
            while server.poll() is None and not listens(site):
                time.sleep(0.05)
            yield site, page, token
        finally:
            server.terminate()
            server.communicate()
            patience.cancel()


def test_lab_opens_the_start_page_behind_a_token_and_strips_what_is_saved(tmp_path):
    port = free_port()
    with served(tmp_path, f"--port={port}") as (site, page, token):
        assert (urlsplit(site).port, page) == (port, f"/lab/tree/{lessons.START}")
        contents = f"{site}/api/contents/{lessons.START}"
        with pytest.raises(HTTPError, match="403"):
            fetch(contents)
        data = {"text/plain": "A table", WIDGET_VIEW: {"model_id": "1", "cardgames": True}}
        cell = new_code_cell(outputs=[new_output("display_data", data)])
        saved = json.dumps({"type": "notebook", "content": new_notebook(cells=[cell])}).encode()
        fetch(Request(f"{contents}?token={token}", saved, method="PUT"))
        (cell,) = nbformat.read(tmp_path / lessons.START, as_version=4).cells
        assert cell.outputs[0].data == {"text/plain": "A table"}


def test_a_page_and_its_kernel_need_the_token_and_the_kernel_ends_with_its_socket(tmp_path):
    options = f"--port={free_port()}", "--ServerApp.base_url=/user/ann/"
    with served(tmp_path, "learn", *options) as (site, page, token):
        assert page == f"/user/ann/voila/render/{lessons.START}"
        assert b"This is 00-start" in fetch(f"{site}{page}?token={token}").read()
        (tmp_path / "broken.ipynb").write_text("{}")
        with pytest.raises(HTTPError, match="400"):
            fetch(f"{site}/user/ann/voila/render/broken.ipynb?token={token}")
        assert "/login" in fetch(site + page).url
        lease = f"{site.replace('http', 'ws')}/user/ann/cardgames/kernel/{lessons.START}"

        def kernels():
            return [
                one["id"] for one in json.load(fetch(f"{site}/user/ann/api/kernels?token={token}"))
            ]

        async def visit():
            with pytest.raises(HTTPClientError, match="403"):
                await websocket_connect(lease)
            # The first leaves before its kernel is there, as in a quick reload.
            (await websocket_connect(f"{lease}?token={token}")).close(1000)
            stays = await websocket_connect(f"{lease}?token={token}")
            own = json.loads(await stays.read_message())["kernelId"]
            for expected in ([own], []):
                while kernels() != expected:
                    await asyncio.sleep(0.05)
                stays.close(1000)

        # After any browser test, Playwright's event loop is running in this thread.
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, asyncio.wait_for(visit(), 60)).result()


def test_play_takes_the_servers_options(tmp_path):
    port = free_port()
    options = f"--port={port}", "--ip=localhost", "--VoilaConfiguration.theme=dark"
    with served(tmp_path, "play", *options) as (site, page, token):
        assert (urlsplit(site).port, page) == (port, f"/voila/render/{lessons.PLAY}")
        html = fetch(f"{site}{page}?token={token}").read()
        assert b"This is play" in html
        assert b'"theme": "dark"' in html
