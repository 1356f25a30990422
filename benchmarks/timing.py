"""Clocks and tables."""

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


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
