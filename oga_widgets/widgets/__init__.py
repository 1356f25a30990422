"""The demonstrations that lessons show, and the names with which to write more: see docs/figures.md.

`Demo(Matrix(rows=50))` is a player with its controls.
"""

from ..player.controls import Choice, Dragged, DraggedTuple, Menu, Number, Slider, Typed, Whole, WholeSlider
from ..player.handles import Handle
from ..player.settings import END, Scene, Settings
from ..player.small_figure import SmallFigure
from ..player.sound import Sound
from ..player.story import Decay, Story
from ..player.upload import Upload
from ..plots.decay import Curve
from ..plots.layout import Layout
from ..plots.motion import sliding
from ..plots.style import ATOM, FIT, LEFTOVER, SCORES, TARGET
from ..poisson.formula import Formula
from .demo import Demo
from .demos.chord import Chord
from .demos.convergence import Hypotheses, Rates, Rivals
from .demos.cube import Cube
from .demos.learning import Cloud, Hidden, Photograph
from .demos.limits import Limits
from .demos.loops import OgaLoop, OmpLoop
from .demos.matrix import Matrix
from .demos.missing_pixels import MissingPixels
from .demos.orthogonal import Shortcut, Zigzag
from .demos.pitfalls import Coarse, Penalty, Projections, Slots
from .demos.plane import Plane
from .demos.poisson import Equation
from .demos.race import Race, Widths
from .demos.recovery import Noisy, RecoveryMap, Trial
from .demos.rectangle import Square
from .demos.sandbox import Sandbox
from .demos.signals import Own, Puzzle
from .demos.tune import Tune
from .demos.yours import watch
from .demos.yours_oga import watch_oga
from .figures.best_line import BestLine
from .figures.camera import Camera
from .figures.coherence import Coherence
from .figures.columns import Columns
from .figures.cycle import Cycle
from .figures.dictionary import Dictionary
from .figures.dimensions import Grid, Saddle
from .figures.elements import Elements, Tents
from .figures.energy import Cliff, Energy, PlainSum
from .figures.gram import Cholesky, Gram
from .figures.hull import Hull
from .figures.integrals import EvaluationVector, Nodes, Samples
from .figures.network import Network
from .figures.neuron import Neuron
from .figures.ridge import Ridge
from .figures.scoring import Scoring, Slopes
from .figures.shadow import Overshoot, Shadow
from .figures.sounds import FewSamples, Gabor
from .figures.space import Space
from .figures.string import String
from .figures.valleys import Valleys
from .page import source, table
from .prediction import Predict
from .quiz import Proof, Question, Quiz

__all__ = [  # noqa: RUF022
    # For any lesson.
    "Demo", "END", "Predict", "Proof", "Question", "Quiz", "Scene", "source", "table", "watch", "watch_oga",
    # Runs with steps.
    "Chord", "Cloud", "Coarse", "Cube", "Equation", "Hidden", "Hypotheses", "Limits", "Matrix", "MissingPixels",
    "Noisy", "OgaLoop", "OmpLoop", "Own", "Penalty", "Photograph", "Plane", "Projections", "Puzzle", "Race", "Rates",
    "RecoveryMap", "Rivals", "Sandbox", "Shortcut", "Slots", "Square", "Trial", "Tune", "Widths", "Zigzag",
    # Small figures.
    "BestLine", "Camera", "Cholesky", "Cliff", "Coherence", "Columns", "Cycle", "Dictionary", "Elements", "Energy",
    "EvaluationVector", "FewSamples", "Gabor", "Gram", "Grid", "Hull", "Network", "Neuron", "Nodes", "Overshoot",
    "PlainSum", "Ridge", "Saddle", "Samples", "Scoring", "Shadow", "Slopes", "Space", "String", "Tents", "Valleys",
    # For pictures of one's own.
    "Curve", "Decay", "Formula", "Handle", "Layout", "Settings", "SmallFigure", "Sound", "Story", "sliding",
    "Choice", "Dragged", "DraggedTuple", "Menu", "Number", "Slider", "Typed", "Upload", "Whole", "WholeSlider",
    "ATOM", "FIT", "LEFTOVER", "SCORES", "TARGET",
]  # fmt: skip
