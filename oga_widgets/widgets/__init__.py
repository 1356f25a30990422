"""The demonstrations that lessons show: `Demo(Matrix(rows=50))` is a player with its controls."""

from .demo import Demo
from .demos.matrix import Matrix
from .demos.plane import Plane
from .demos.poisson import Equation
from .page import source, table

__all__ = ["Demo", "Equation", "Matrix", "Plane", "source", "table"]
