"""Every public call on small, usual and ten-times-usual inputs: `python -m benchmarks.calls [NAME ...]`.

Needs the public data and hub models. Each call runs once beforehand on its small input, so loading and
compiling are left out. Peak memory is the rise in the process's resident size, sampled every 2 ms.
"""

import gc
import inspect
import sys
import threading
import time
from functools import partial

import psutil

import nlpviz
from benchmarks.cases import UNSIZED, cases
from benchmarks.timing import seconds


def measured(call):
    process, stop = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def sample():
        while not stop.wait(0.002):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=sample).start()
    try:
        return seconds(call, clock=time.perf_counter), (max(sizes) - sizes[0]) / 1e6
    finally:
        stop.set()


def main(names):
    rows = cases()
    public = {name for name in nlpviz.__all__ if inspect.isfunction(getattr(nlpviz, name))}
    assert not (untimed := public - UNSIZED - {name.split(",")[0] for name, *_ in rows}), untimed
    print("| Call | Usual input | A tenth, ms | Usual, ms | Ten times, ms | Its peak, MB |")
    print("|---|---|--:|--:|--:|--:|")
    for name, unit, usual, make, call in rows:
        if not names or name in names:
            call(make(usual // 10))
            gc.freeze()  # or one run would pay for a full collection of all that was imported
            runs = [measured(partial(call, make(size))) for size in (usual // 10, usual, usual * 10)]
            times = " | ".join(f"{taken * 1e3:,.0f}" for taken, _ in runs)
            print(f"| `{name}` | {usual:,} {unit} | {times} | {runs[-1][1]:,.0f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
