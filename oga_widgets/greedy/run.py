"""A run that can be taken a step at a time, so that a page can show its start before its end is known."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from ..numerics.progress import with_progress
from .loop import Fit, Rule, pursue
from .trace import Step, Trace

S = TypeVar("S", bound=Step)


class Run(Generic[S]):
    """Iterating yields the steps not yet taken; `trace` holds those taken so far."""

    def __init__(self, fit: Fit[S], choose: Rule) -> None:
        self._fit = fit
        self._steps = [fit.step()]
        self._loop = pursue(fit, choose)

    def __iter__(self) -> Iterator[S]:
        return self

    def __next__(self) -> S:
        self._steps.append(next(self._loop))
        return self._steps[-1]

    @property
    def trace(self) -> Trace[S]:
        return Trace(tuple(self._steps), self._fit.finished)

    def finish(self, progress_to: int | None = None) -> Trace[S]:
        """Take all the remaining steps. If this is interrupted, `trace` keeps those taken."""
        self._steps.extend(with_progress(self._loop, progress_to, "step") if progress_to else self._loop)
        return self.trace
