"""What the command says when it is mistyped, or asked about itself."""

import re
from importlib.metadata import version

import pytest

from cardgames.running.command import main


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--help"], r"(?s)play.*lessons.*refresh.*check"),
        (["lesons"], r"play.*lessons.*refresh.*check"),
        (["lessons", "~nobody-here"], "unknown user"),
        (["check", "~nobody-here/a.ipynb"], "unknown user"),
        (["lessons", "notes.txt"], "notes.txt is a file"),
        (["paper", "notes.txt/sheets"], "notes.txt is a file"),
        (["refresh"], "no lessons in this folder"),
        (["check"], "no lessons in this folder"),
        (["check", "."], "no notebooks in"),
        (["refresh", "x.ipynb"], "no file x.ipynb"),
        (["check", "notes.txt"], "not a notebook"),
    ],
)
def test_a_message_and_no_traceback(words, said, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").touch()
    with pytest.raises(SystemExit) as ending:
        main(words)
    assert re.search(said, "".join(capsys.readouterr()) or str(ending.value))


def test_the_version_is_ours(capsys):
    main(["--version"])
    assert capsys.readouterr().out == f"cardgames {version('cardgames-notebooks')}\n"


@pytest.mark.parametrize("command", ["refresh", "check"])
@pytest.mark.parametrize(
    "content",
    [
        b"{}",
        b"[]",
        b"",
        b"<<<<<<< HEAD",
        b"\xff\xfe{\0",
        b'{"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [{}]}',
    ],
)
def test_a_damaged_notebook_is_named_and_kept(command, content, tmp_path, capsys):
    path = tmp_path / "a.ipynb"
    path.write_bytes(content)
    with pytest.raises(SystemExit, match=r"a\.ipynb"):
        main([command, str(path)])
    assert "a.ipynb is not a notebook that Jupyter saved" in capsys.readouterr().out
    assert path.read_bytes() == content
