"""The demonstrations that lessons show: `Demo(Matrix(rows=50))` is a player with its controls."""

from .demo import Demo
from .demos.convergence import Hypotheses, Rates, Rivals
from .demos.limits import Limits
from .demos.matrix import Matrix
from .demos.pitfalls import Coarse, Penalty, Projections, Slots
from .demos.plane import Plane
from .demos.poisson import Equation
from .page import source, table

__all__ = [
    "Coarse",
    "Demo",
    "Equation",
    "Hypotheses",
    "Limits",
    "Matrix",
    "Penalty",
    "Plane",
    "Projections",
    "Rates",
    "Rivals",
    "Slots",
    "source",
    "table",
]
