"""The greedy loop and its parts. Nothing here knows about matrices or differential equations."""

from .fit import Dictionary, VectorFit
from .loop import Fit, Rule, pursue
from .rules import by_hand, largest
from .run import Run
from .trace import Step, Stop, Trace

__all__ = [
    "Dictionary",
    "Fit",
    "Rule",
    "Run",
    "Step",
    "Stop",
    "Trace",
    "VectorFit",
    "by_hand",
    "largest",
    "pursue",
]
