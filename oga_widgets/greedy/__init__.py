"""The greedy loop and its parts. Nothing here knows about matrices or differential equations."""

from .anywhere import approximate
from .atoms import Dictionary, Rows, Vectors
from .fit import GreedyFit
from .loop import Fit, Rule, pursue
from .methods import make_projection
from .rules import by_hand, largest
from .run import Run
from .target import DataVector, Loads, Target
from .trace import Step, Stop, Trace

__all__ = [
    "DataVector",
    "Dictionary",
    "Fit",
    "GreedyFit",
    "Loads",
    "Rows",
    "Rule",
    "Run",
    "Step",
    "Stop",
    "Target",
    "Trace",
    "Vectors",
    "approximate",
    "by_hand",
    "largest",
    "make_projection",
    "pursue",
]
