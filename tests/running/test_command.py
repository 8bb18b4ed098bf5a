"""The command, run as a user runs it: as a process, from a folder of lessons."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Timer
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import pytest
from nbformat.v4 import new_notebook
from traitlets.utils.importstring import import_item

from cardgames.running import lessons, storage
from cardgames.running.command import main

fetch = build_opener(ProxyHandler({})).open


def listens(site):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", urlsplit(site).port)) == 0


@contextmanager
def served(folder, *words):
    """The site, page and token in the address that the command prints."""
    for name in (lessons.START, lessons.PLAY):
        nbformat.write(new_notebook(metadata={"kernelspec": storage.KERNEL}), folder / name)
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
    with served(tmp_path, "--port=18931") as (site, page, token):
        assert page == f"/lab/tree/{lessons.START}"
        assert ":189" in site
        contents = f"{site}/api/contents/{lessons.START}"
        with pytest.raises(HTTPError, match="403"):
            fetch(contents)
        saved = {"type": "notebook", "content": new_notebook(metadata={"widgets": {}, "mine": 1})}
        fetch(Request(f"{contents}?token={token}", json.dumps(saved).encode(), method="PUT"))
    assert nbformat.read(tmp_path / lessons.START, 4).metadata == {"mine": 1}


def test_play_serves_the_page_behind_a_token(tmp_path):
    with served(tmp_path, "play", "--port=18951") as (site, page, token):
        assert b"voila" in fetch(f"{site}{page}?token={token}").read()


def test_binder_strips_what_is_saved_too():
    path = Path(__file__).parents[2] / "binder" / "jupyter_server_config.json"
    config = json.loads(path.read_text(encoding="utf-8"))
    assert import_item(config["ContentsManager"]["pre_save_hook"]) is storage.strip_on_save


@pytest.mark.parametrize("words", [["--help"], ["lesons"]])
def test_help_and_a_mistyped_command_list_the_commands(words, capsys):
    with pytest.raises(SystemExit):
        main(words)
    printed = "".join(capsys.readouterr())
    assert all(command in printed for command in ("play", "lessons", "refresh"))
