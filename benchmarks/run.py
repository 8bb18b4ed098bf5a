"""Every benchmark in one run, or the named ones: python benchmarks/run.py [--tiny] [NAME ...]

With --tiny, each does just enough to show that it still runs.
"""

import os
import subprocess
import sys
from pathlib import Path

NAMES = (
    "engine",
    "coach",
    "calibration",
    "following",
    "footprint",
    "table",
    "sliders",
    "pages",
    "site",
    "hub",
    "tournament",
    "summary",
    "answers",
    "intervals",
)

if __name__ == "__main__":
    named = [word for word in sys.argv[1:] if word != "--tiny"]
    if "--tiny" in sys.argv:
        os.environ["CARDGAMES_TINY"] = "1"
    if unknown := set(named) - set(NAMES):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. Try {', '.join(NAMES)}.")
    for name in named or NAMES:
        print(f"\n== {name} ==", flush=True)
        subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)
