"""The greedy loop and its parts. Nothing here knows about matrices or differential equations."""

from .anywhere import approximate
from .atoms import Dictionary, Rows, Vectors
from .loop import Fit, Rule, Run, pursue
from .methods import make_projection
from .rules import chooser, largest
from .target import DataVector, LoadVector, Target
from .trace import Step, Stop, Trace

__all__ = [
    "DataVector",
    "Dictionary",
    "Fit",
    "LoadVector",
    "Rows",
    "Rule",
    "Run",
    "Step",
    "Stop",
    "Target",
    "Trace",
    "Vectors",
    "approximate",
    "chooser",
    "largest",
    "make_projection",
    "pursue",
]
