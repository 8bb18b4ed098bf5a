"""Times the inbox as a class grows: python benchmarks/summary.py [SIZE...]"""

import sys
import tracemalloc
from dataclasses import replace
from statistics import median
from time import process_time

from sizes import sized

from cardgames.analysis.result_lines import result_line
from cardgames.classroom.summary.box import SummaryBox
from cardgames.classroom.summary.rehearsal import made_up_class
from cardgames.classroom.work import find_work_lines, work_line


def measured(work, *arguments):
    """The median milliseconds of five runs after a first, and the peak of memory in MB."""
    times = []
    for _ in range(6):
        started = process_time()
        work(*arguments)
        times.append(process_time() - started)
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1000 * median(times[1:]), peak / 1e6


if __name__ == "__main__":
    box = SummaryBox()
    for size in map(int, sys.argv[1:] or sized((30, 300, 1000), [3])):
        results = {f"Student {n}": [result_line("Stuck", n % 13, 30, seed=n)] for n in range(size)}
        lines = made_up_class("05-counting", results)
        owls = (work_line(replace(one.work, student="Owl")) for one in find_work_lines(lines))
        pastes = {
            "hand-in lines": lines,
            "hand-in lines, all of one name": "\n".join(owls),
            "typed counts": "\n".join(f"[10:31] Student {n}: {n % 13} of 30" for n in range(size)),
        }
        for name, text in pastes.items():
            ms, mb = measured(box.view, box.opening | {"text": text})
            print(f"{size:5} {name}: {ms:.0f} ms ({ms / size:.2f} each), {mb:.1f} MB")
