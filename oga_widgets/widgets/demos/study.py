"""What the demonstrations of lessons 2b and 2c share: several runs of OGA, taken side by side."""

from collections.abc import Iterable, Mapping

import numpy as np
from matplotlib.axes import Axes

from ...greedy import Run, Stop, Trace
from ...plots import interval
from ...plots.decay import Curve
from ...plots.moment import Update
from ...plots.notation import count, number
from ...plots.sheet import Layout
from ...plots.style import Style
from ...poisson import PoissonStep
from ..story import Story, stopped

MARKS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256)


class Study(Story):
    """The first of `runs` is the one whose solution is drawn. The player stops only at the steps in MARKS."""

    layout = Layout(("fit decay", "residual decay"), ratios=(1.2, 1), height=450)
    title, scale = "L² error", "log"

    def __init__(self, runs: Mapping[str, Run[PoissonStep]]) -> None:
        self._runs = runs
        self.traces = {name: run.trace for name, run in runs.items()}

    @property
    def trace(self) -> Trace[PoissonStep]:
        return next(iter(self.traces.values()))

    @property
    def marks(self) -> list[int]:
        done = max(map(len, self.traces.values())) - 1
        return sorted({*(n for n in MARKS if n <= done), *([done] if self.ending else [])})

    @property
    def ending(self) -> str | None:
        if not all(trace.stop for trace in self.traces.values()):
            return None
        early = [
            f"{name} stopped after {count(len(trace) - 1, 'step')}"
            for name, trace in self.traces.items()
            if trace.stop is not Stop.STEPS
        ]
        if len(self.traces) > 1 and early:
            return f"{'; '.join(early)}: round-off prevents further progress there."
        return stopped(self.trace)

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

    def state(self, n: int, name: str | None = None) -> PoissonStep:
        trace = self.traces[name] if name else self.trace
        return trace[min(n, len(trace) - 1)]

    def curve(self, name: str, norm: str, style: Style, label: str | None = None) -> Curve:
        errors = np.array([getattr(step.errors, norm) for step in self.traces[name]])
        return Curve(name if label is None else label, errors, style)


def observed_slope(curve: Curve, n: int) -> str:
    """The slope of the straight line that best fits the curve on log–log axes, from step n/4 to step n."""
    n = min(n, int(curve.n[-1]))
    part = (curve.n >= n / 4) & (curve.n <= n) & (curve.values > 0)
    if n < 16 or part.sum() < 3:
        return ""
    return number(round(np.polyfit(np.log(curve.n[part]), np.log(curve.values[part]), 1)[0], 1))


def with_slope(curve: Curve) -> Curve:
    """The same curve, with its observed slope in the key."""

    def remark(n: int) -> str:
        slope = observed_slope(curve, n)
        return number(curve.values[curve.n <= n][-1], 2) + f", observed slope {slope}" * bool(slope)

    return curve._replace(remark=remark)
