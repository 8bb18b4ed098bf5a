import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from cardgames.display import outputs
from cardgames.display.host import WIDGET_VIEW

ON_A_PAGE = """
import sys
sys.modules["matplotlib"] = sys.modules["PIL"] = None  # Importing either is now an error.
from cardgames import *
game = HundredAndOne()
deal = game.deal(seed=1)
view, results = deal.view(deal.turn), simulate(game, deals=20, seed=1)
for shown in (
    Card("QH"), pack(52), Move("QH>S"), game, deal, view, Match(game, seed=1), results,
    advise(view, seed=1, deals=10), compare(game, [bots.greedy, bots.random], deals=4, seed=1),
    odds.binomial(3, 0.5), charts.bars({"a": 1}, "?"), play(game, seed=1), real_game(game),
    *(make() for make in vars(explore).values() if callable(make)),
):
    print(*sorted(shown._repr_mimebundle_()))
"""


def test_a_page_shows_everything_live_without_matplotlib_or_pillow():
    page = os.environ | {"SERVER_SOFTWARE": "voila"}
    printed = subprocess.check_output([sys.executable, "-c", ON_A_PAGE], text=True, env=page)
    assert printed.splitlines() == [f"{WIDGET_VIEW} text/plain"] * 28


@pytest.fixture
def sent(monkeypatch):
    """All that goes to the notebook."""
    shown = []
    handle = SimpleNamespace(update=lambda data, raw: shown.append(data))
    monkeypatch.setattr(outputs, "display", lambda data, **_: shown.append(data) or handle)
    return shown


@pytest.fixture
def clock(monkeypatch):
    now = [0]
    monkeypatch.setattr(outputs, "monotonic", lambda: now[0])
    return now


def test_a_short_run_shows_nothing(sent, clock):
    with outputs.progress_bar() as report:
        report(1, 2)
        clock[0] = 5
        report(2, 2)
    assert sent == []


def test_a_long_run_shows_a_bar_by_updates_alone_and_removes_it_when_interrupted(sent, clock):
    with pytest.raises(KeyboardInterrupt), outputs.progress_bar() as report:
        for seconds in (2, 4):
            clock[0] = seconds
            report(seconds * 500, 8000)
        raise KeyboardInterrupt
    first, _, bar, last = sent
    assert first == last == {}
    assert "2,000 of 8,000, about 12 s" in bar["text/html"]
