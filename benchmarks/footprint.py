"""Import time, memory, time a deal as runs grow, and the time to run and check a notebook."""

import compileall
import subprocess
import sys
from pathlib import Path
from time import perf_counter

import nbformat
from nbclient import NotebookClient
from sizes import sized, some

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
IMPORT = "from time import perf_counter as t; s = t(); import {}; print(t() - s)"
DEALS = """
import psutil, threading, time, cardgames
peak, game = [0], cardgames.ElevenAndAHalf(players=10, jokers=8)
def watch():
    while not time.sleep(0.005):
        peak[0] = max(peak[0], psutil.Process().memory_info().rss)
threading.Thread(target=watch, daemon=True).start()
start = time.thread_time()
repr(cardgames.simulate(game, cardgames.bots.random, deals={0}))
print(f"{{(time.thread_time() - start) / {0} * 1e6:.1f}} µs a deal, peak {{peak[0] / 1e6:.0f}} MB")
"""
HISTORY = """
import resource, cardgames
def bot(view):
    return view.legal_moves[len(view.history) % len(view.legal_moves)]
cardgames.simulate(cardgames.{0}(), bot, deals={1}, seed=1)
print(f"peak {{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f}} MB")
"""


def fresh(code):
    command = [sys.executable, "-X", "utf8", "-c", code]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.strip()


def main():
    """Print every figure, each from a process of its own."""
    compileall.compile_dir(NOTEBOOKS.with_name("cardgames"), quiet=1)  # as pip did for NumPy
    runs = [
        [float(fresh(IMPORT.format(name))) for name in ("numpy", "cardgames")]
        for _ in some(range(9))
    ]
    numpy, ours = map(min, zip(*runs, strict=True))
    print(
        f"import cardgames {ours * 1000:.0f} ms / numpy {numpy * 1000:.0f} ms = {ours / numpy:.2f}"
    )
    for deals in sized((100_000, 1_000_000), [100]):
        print(f"{deals:,} ten-player deals: {fresh(DEALS.format(deals))}")
    for game in ("HundredAndOne", "Pentagon"):
        deals = sized(20_000, 10)
        peak = fresh(HISTORY.format(game, deals))
        print(f"{game}, {deals:,} deals, a bot reads its history: {peak}")
    for path in some(sorted(NOTEBOOKS.glob("*.ipynb"))):
        notebook, start = nbformat.read(path, 4), perf_counter()
        NotebookClient(notebook, resources={"metadata": {"path": NOTEBOOKS}}).execute()
        ran = perf_counter()
        check = [sys.executable, "-m", "cardgames", "check", path]
        verdict = "fails" if subprocess.run(check, capture_output=True).returncode else "passes"
        times = f"{ran - start:5.1f} s to run, {perf_counter() - ran:5.1f} s to check"
        print(f"{times}  {path.name} {verdict}", flush=True)


if __name__ == "__main__":
    main()
