"""Importing this does, once, the slow start that every lesson's kernel would otherwise go through."""

import gc

import ipykernel.debugger
import ipykernel.kernelapp  # noqa: F401
import scipy.interpolate  # noqa: F401

from ..plots.moment import Moment
from ..widgets import Equation
from ..widgets.film import Film

Film(Equation(steps=2).story()).frame(Moment(1), 1080, 1)
gc.collect()
gc.freeze()  # or the collector would write to every shared page, and so copy it
