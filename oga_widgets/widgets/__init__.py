"""The demonstrations that lessons show: `Demo(Matrix(rows=50))` is a player with its controls."""

from ..player.settings import END, Scene
from .demo import Demo
from .demos.convergence import Hypotheses, Rates, Rivals
from .demos.learning import Cloud, Hidden, Photograph
from .demos.limits import Limits
from .demos.matrix import Matrix
from .demos.orthogonal import Shortcut, Zigzag
from .demos.pitfalls import Coarse, Penalty, Projections, Slots
from .demos.plane import Plane
from .demos.poisson import Equation
from .demos.recovery import Noisy, RecoveryMap, Trial
from .demos.rectangle import Square
from .demos.signals import Own, Puzzle
from .demos.yours import watch
from .page import source, table
from .quiz import Question, Quiz

__all__ = [
    "END", "Cloud", "Coarse", "Demo", "Equation", "Hidden", "Hypotheses", "Limits", "Matrix", "Noisy", "Own",
    "Penalty", "Photograph", "Plane", "Projections", "Puzzle", "Question", "Quiz", "Rates", "RecoveryMap", "Rivals",
    "Scene", "Shortcut", "Slots", "Square", "Trial", "Zigzag", "source", "table", "watch",
]  # fmt: skip
