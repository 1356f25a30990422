"""The sandbox. Its problem is solved again by scikit-fem, and its runs are measured against that."""

import numpy as np

import oga_widgets as ow
from oga_widgets.player.drawing import Drawing
from oga_widgets.plots.moment import PROJECT, RESIDUAL
from oga_widgets.poisson.formula import Formula

from .. import truth
from .reading import quotes, said, some

WEIGHTS = {"": {}, "-10 at 0.2": {0.2: -10}, "2 at 1/4, -1 at 0.7; 1 at 0.25": {0.25: 3, 0.7: -1}}
MENUS = {  # in place of the loads that other boxes for formulas are given
    "start": ["0", "-1/2"],
    "stop": ["1", "pi/2"],
    "at_left": ["0", "2"],
    "at_right": ["0", "-1"],
    "a": ["1", "2 + sin(3x)", "1 + 4(x>0.5)"],
    "c": ["1", "x^2", "3(x>0.5)"],
    "f": ["0", "-1", "exp(x)", Drawing(2.0, (0.0, 1.5, -2.0, 0.3))],
    "weights": list(WEIGHTS),
    "probe": ["0.5", "7"],
    "steps": [1, 5, 12],
}
OPTIONS = {
    "activation": {"ReLU": "relu", "tanh": "tanh", "Gaussian": "gaussian"},
    "rule": {"largest score": "largest", "largest gain": "gain"},
    "projection": {"Gram–Schmidt": "gram-schmidt", "Cholesky": "cholesky", "Gram solve": "gram", "none": "none"},
    "quadrature": {"cell by cell": None, "midpoint": "midpoint", "trapezoid": "trapezoid", "Gauss": "gauss"},
}


class Solved:
    def __init__(self, s):
        start, stop, at_left, at_right = (Formula(text).constant for text in (s.start, s.stop, s.at_left, s.at_right))
        kinds = {"value u": ow.Dirichlet, "slope u′": ow.Neumann}
        knots = np.linspace(start, stop, len(s.f.heights)) if isinstance(s.f, Drawing) else ()
        self.a, self.c = Formula(s.a), Formula(s.c)
        self.breaks = [0.2, 0.25, 0.5, 0.7, 1, *knots]
        arguments = {
            "domain": (start, stop),
            "boundary": (kinds[s.left](at_left), kinds[s.right](at_right)),
            "point_loads": WEIGHTS[s.weights],
        }
        f = ow.BrokenLine(knots, s.f.heights) if len(knots) else s.f
        self.problem = ow.Poisson(f, diffusion=s.a, reaction=s.c, **arguments)
        load = f if len(knots) else Formula(f)
        self.u, self.du = truth.by_scikit_fem(load, diffusion=self.a, reaction=self.c, breaks=self.breaks, **arguments)
        self.options = {name: table[getattr(s, name)] for name, table in OPTIONS.items()} | {"k": s.k, "steps": s.steps}
        self.options["nodes"] = self.options["quadrature"] and s.nodes

    def errors(self, step):
        l2, slope = truth.errors(step, self.u, self.du, self.breaks)
        return l2, np.hypot(l2, slope)

    def cosine(self, step, atom):
        """That of the angle between the true residual and an atom."""
        x, w = truth.rule([*step.kinks, *self.breaks], *self.problem.domain)
        g, dg = step.dictionary.function([atom], np.ones(1)).with_slope(step.interval.standard(x))
        roots = np.sqrt([w * self.a(x), w * self.c(x)])
        r = (roots * [self.du(x) - step.du(x), self.u(x) - step.u(x)]).ravel()
        g = (roots * [dg / step.interval.stretch, g]).ravel()
        return abs(r @ g) / (np.linalg.norm(r) + 1e-4) / np.linalg.norm(g)


def sandbox(settings, story):
    solved = Solved(settings)
    close = {"share": 5e-3, "floor": 1e-7}
    trace = ow.oga(solved.problem, picks=settings.picks, **solved.options)
    if settings.show != "the run":
        limits(story, solved, trace, close)
        return
    assert story.trace.support == trace.support
    quotes(said(story, 0), solved.errors(trace[0])[1], **close)
    assert ("u₀ = 0" in said(story, 0)) == (not trace[0].u(np.array(solved.problem.domain)).any())
    for n in some(story.marks):
        (old_l2, old_h1), (l2, h1) = solved.errors(trace[n - 1]), solved.errors(trace[n])
        quotes(said(story, n), old_h1, h1, old_l2, l2, **close)
        claims = said(story, n, PROJECT) + said(story, n, RESIDUAL)
        if "quadrature" not in claims:
            atoms = trace[n].support if "every chosen atom" in claims else [trace[n].atom]
            assert max(solved.cosine(trace[n], atom) for atom in atoms) < 1e-3


def limits(story, solved, trace, close):
    k, steps = solved.options["k"], solved.options["steps"]
    changes = {
        "twice the steps": {"steps": 2 * steps},
        f"k = {k + 1}": {"k": k + 1},
        "a finer grid of kinks": {"cells": 8192},
        "ReLU neurons": {"activation": "relu"},
        "the gain rule": {"rule": "gain"},
        "Gram–Schmidt": {"projection": "gram-schmidt"},
        "integrals cell by cell": {"quadrature": None, "nodes": None},
    }
    if "exact" not in said(story, 0):
        quotes(said(story, 0), solved.errors(trace[-1])[0], digits=2, **close)
    for n in story.marks[1:]:
        (change,) = (change for name, change in changes.items() if said(story, n).startswith(f"With {name} and"))
        assert solved.options | change != solved.options
        l2, _ = solved.errors(ow.oga(solved.problem, **solved.options | change)[-1])
        if "round-off" in said(story, n):
            assert l2 < 1e-7
        else:
            quotes(said(story, n), l2, digits=2, **close)
