"""What the demonstrations of lessons 2b and 2c share: several runs of OGA, taken side by side."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from matplotlib.axes import Axes

from ...greedy import Run, Stop, Trace
from ...player.story import Story, stopped, why_oga_stopped
from ...plots import interval
from ...plots.decay import Curve
from ...plots.layout import Layout
from ...plots.moment import Update
from ...plots.notation import count, listed, number
from ...plots.round_off import NOISE
from ...plots.style import Style
from ...poisson import IntervalStep

MARKS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256)
FIRST_SLOPE = 16  # the fewest steps to which a slope is fitted


class Study(Story):
    """The first of `runs` is the one whose solution is drawn. The player stops only at the steps in MARKS."""

    layout = Layout(("fit decay", "residual decay"), ratios=(1.2, 1), height=450)
    title, scale = "L² error", "log"

    def __init__(self, runs: Mapping[str, Run[IntervalStep]]) -> None:
        self._runs = runs
        self.traces = {name: run.trace for name, run in runs.items()}

    @property
    def trace(self) -> Trace[IntervalStep]:
        return next(iter(self.traces.values()))

    @property
    def marks(self) -> list[int]:
        done = max(map(len, self.traces.values())) - 1
        return sorted({*(n for n in MARKS if n <= done), *([done] if self.ending else [])})

    @property
    def ending(self) -> str | None:
        if not all(trace.stop for trace in self.traces.values()):
            return None
        if len(self.traces) == 1:
            return stopped(len(self.trace) - 1, why_oga_stopped(self.trace))
        early = defaultdict[str, list[str]](list)
        for name, trace in self.traces.items():
            if trace.stop is not Stop.STEPS:
                early[why_oga_stopped(trace)].append(f"{name} after {count(len(trace) - 1, 'step')}")
        sentences = [f"Stopped early, as {reason}: {listed(runs)}." for reason, runs in early.items()]
        return " ".join(sentences) or stopped(len(self.trace) - 1, Stop.STEPS.value)

    def work(self) -> None:
        for name, run in self._runs.items():
            if step := next(run, None):
                step.errors  # noqa: B018  (measured within the slice of work, and kept for the picture)
            self.traces[name] = run.trace

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        panels = {"fit": interval.solution_panel, "residual": interval.residual_panel}
        yield from (self.held(panel(axes[name], self.trace)) for name, panel in panels.items() if name in axes)

    def held(self, update: Update) -> Update:
        """The panel stays at the first run's last step while other runs go on."""
        return lambda moment: update(moment._replace(n=self.state(moment.n).n))

    def state(self, n: int, name: str | None = None) -> IntervalStep:
        trace = self.traces[name] if name else self.trace
        return trace[min(n, len(trace) - 1)]

    def curve(self, name: str, norm: str, style: Style, label: str | None = None) -> Curve:
        errors = np.array([getattr(step.errors, norm) for step in self.traces[name]])
        return Curve(name if label is None else label, errors, style, noise=NOISE * errors[0])


def is_exact(curve: Curve, n: int) -> bool:
    """Has this curve of errors come down to round-off by step n?"""
    return bool(curve.values[curve.n <= n][-1] <= curve.noise)


def observed_slope(curve: Curve, n: int) -> str:
    """The slope of the straight line that best fits the curve on log–log axes, from step n/4 to step n.

    There is none for a few steps, or for a run that is exact.
    """
    n = min(n, int(curve.n[-1]))
    if n < FIRST_SLOPE or is_exact(curve, n):
        return ""
    part = (curve.n >= n / 4) & (curve.n <= n)
    return number(round(np.polyfit(np.log(curve.n[part]), np.log(curve.values[part]), 1)[0], 1))


def with_slope(curve: Curve) -> Curve:
    """The same curve, with its observed slope in the key."""

    def remark(n: int) -> str:
        error, slope = number(curve.values[curve.n <= n][-1], 2), observed_slope(curve, n)
        return f"{error}, observed slope {slope}" if slope else error

    return curve._replace(remark=remark)
