"""Clocks and tables."""

import subprocess
import sys
from statistics import median
from time import perf_counter


def race(*contenders, seconds=2.0):
    """Each contender's median time in seconds. They take turns, so that drift affects all alike."""
    times, start = [[] for _ in contenders], perf_counter()
    while len(times[0]) < 3 or perf_counter() - start < seconds:
        for work, record in zip(contenders, times, strict=True):
            before = perf_counter()
            work()
            record.append(perf_counter() - before)
    return [median(record) for record in times]


ALONE = """
import time, numpy as np, oga_widgets as ow
{setup}
start = time.perf_counter()
{work}
print(time.perf_counter() - start, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def alone(work, setup=""):
    """The seconds that some code takes in a fresh process, and that whole process's peak memory in MB."""
    seconds, peak = subprocess.check_output([sys.executable, "-c", ALONE.format(work=work, setup=setup)]).split()
    return float(seconds), int(peak) * 1024 / 1e6


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
