import multiprocessing
import sys
from textwrap import indent
from types import ModuleType

import numpy as np
import pytest

from cardgames import ElevenAndAHalf
from cardgames.classroom import tournament as module
from cardgames.classroom.tournament import YARDSTICK, tournament

GAME = ElevenAndAHalf()
FIRST = "def my_bot(view):\n    return view.legal_moves[0]\n"
SOUND = {
    "Ruta K.py": f"\ufeff# Rūta's\n{FIRST}def helper(view):\n    pass\n".replace("\n", "\r\n"),
    "random.py": "import random\ndef pick(view):\n    print('♥')\n"
    "    return random.choice(view.legal_moves)\n",
    "careful.PY": "from cardgames import bots\nbot = bots.careful\n",
}


def late(misdeed, calls=40):
    """A bot that plays well at first."""
    return (
        "import itertools, os, sys, time\ncalls = itertools.count()\ndef my_bot(view):\n"
        f"    if next(calls) >= {calls}:\n{indent(misdeed, ' ' * 8)}\n"
        "    return view.legal_moves[0]\n"
    )


def folder(path, files):
    path.mkdir(exist_ok=True)
    for name, code in files.items():
        (path / name).write_bytes(code.encode())
    return path


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return tournament(GAME, folder(tmp_path_factory.mktemp("bots"), SOUND), deals=60, seed="tiger")


def test_every_file_is_ranked_with_an_interval_beside_the_yardstick(clean):
    means = clean.leaderboard.means
    assert set(means) == {"Ruta K", "random", "careful", YARDSTICK}
    assert all(mean.low < mean.value < mean.high and mean.n == 60 for mean in means.values())
    assert means["careful"].value < means["random"].value
    assert clean.forfeits == {}


def test_a_tournament_runs_after_ipython_has_been_reset(clean, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    del sys.modules["__main__"].__spec__
    assert repr(tournament(GAME, folder(tmp_path, SOUND), deals=60, seed="tiger")) == repr(clean)


def test_my_bot_is_entered_and_not_a_leftover_called_bot(clean, tmp_path):
    leftover = f"{FIRST}for bot in [my_bot, lambda view: 1 / 0]:\n    pass\n"
    files = SOUND | {"Ruta K.py": leftover}
    assert repr(tournament(GAME, folder(tmp_path, files), deals=60, seed="tiger")) == repr(clean)


def test_faulty_bots_forfeit_with_their_reasons_and_change_nothing(clean, tmp_path, capfd):
    faults = {
        "raises": (late("1 / 0"), "Line 5, in my_bot:\n    1 / 0"),
        "illegal": (late("return 'take'"), "not legal"),
        "silent": (late("return"), "`return` missing"),
        "asks": (late("input()"), "EOFError"),
        "interrupts": (late("raise KeyboardInterrupt"), "KeyboardInterrupt"),
        "dies": (late("os._exit(0)"), "brought down its process"),
        "syntax": ("def my_bot(view)\n", "SyntaxError"),
        "exits": ("raise SystemExit", "SystemExit"),
        "empty": ("", "def my_bot(view)"),
    }
    files = {f"{name}.py": code for name, (code, _) in faults.items()}
    entered = folder(tmp_path, SOUND | files | {"Ona.py.txt": FIRST, ".DS_Store": ""})
    result = tournament(GAME, entered, deals=60, seed="Tiger", progress=lambda done, total: None)
    assert set(result.forfeits) == {*faults, "Ona.py.txt"}
    for name, (_, reason) in faults.items():
        assert reason in result.forfeits[name]
        assert f"{name} forfeits" in repr(result)
    assert np.array_equal(result.leaderboard.scores, clean.leaderboard.scores)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "code", [late("while True: pass"), late("time.sleep(0.2)"), "while True: pass"]
)
def test_a_bot_that_loops_or_dawdles_is_stopped(code, tmp_path):
    entered = folder(tmp_path, {"a.py": FIRST, "slow.py": code})
    result = tournament(GAME, entered, deals=60, seed=1, seconds=1)
    assert list(result.forfeits) == ["slow"]
    assert "loops or is too slow" in result.forfeits["slow"]
    assert set(result.leaderboard.names) == {"a", YARDSTICK}


def test_a_fault_in_the_last_round_forfeits_the_rounds_before(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "DEALS_A_ROUND", 10)
    entered, reports = folder(tmp_path, {"a.py": FIRST}), []
    expected = tournament(GAME, entered, deals=30, seed=1).leaderboard.scores

    def spoil(done, total):
        reports.append(done)
        if done == 20:
            folder(tmp_path, {"b.py": late("1 / 0", calls=0)})

    result = tournament(GAME, folder(tmp_path, {"b.py": FIRST}), deals=30, seed=1, progress=spoil)
    assert list(result.forfeits) == ["b"]
    assert np.array_equal(result.leaderboard.scores, expected)
    assert not np.array_equal(expected[:10], expected[10:20])
    assert reports[-1] == 30


def test_an_interrupt_leaves_no_process_behind(tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tournament(GAME, folder(tmp_path, {"a.py": "while True: pass"}), progress=interrupt)
    for child in multiprocessing.active_children():
        assert multiprocessing.connection.wait([child.sentinel], timeout=30)


def test_bad_input_names_its_cause(tmp_path):
    class Mine(ElevenAndAHalf):
        pass

    broken = folder(tmp_path / "broken", {"a.py": "import nothing_at_all"})
    for arguments, cause in [
        ({"folder": tmp_path / "missing"}, "no folder"),
        ({"folder": tmp_path}, "has 0"),
        ({"folder": [print]}, "PathLike"),
        ({"game": Mine()}, "cannot see Mine"),
        ({"game": "101"}, "game"),
        ({"deals": 10**6}, "100,000"),
        ({"seconds": 0}, "seconds must be"),
        ({}, "(?s)No bot finished.*nothing_at_all"),
    ]:
        with pytest.raises((TypeError, ValueError), match=cause):
            tournament(**{"game": GAME, "folder": broken} | arguments)
