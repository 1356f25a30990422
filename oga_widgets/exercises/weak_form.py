"""The scores of OGA, from f and the evaluation vectors."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..numerics.arrays import Array
from ..poisson.interval.equation import Fixed
from ..poisson.interval.neurons import neuron
from ..poisson.quadrature import gauss_between
from .checking import Verdict, judge
from .running import Answer


def check_weak_scores(scores: Answer) -> Verdict:
    """`scores(w, f, du, G, dG)` gives ∫ fg − ∫ uₙ′g′ for every atom g.

    w, f and du hold the weights, f and uₙ′ at the nodes. G and dG hold g and g′ there, one atom to a column.
    """
    slots = "f is in the gradient slots: that computes ∫ fg′, and the weak form needs ∫ fg."
    weights = "The weights are left out: an integral is Σ wᵢ·v(xᵢ), in both terms."
    mistakes: dict[str, Any] = {
        slots: lambda w, f, du, G, dG: (w * (f - du)) @ dG,
        weights: lambda w, f, du, G, dG: f @ G - du @ dG,
        f"{weights} Here the load lacks them.": lambda w, f, du, G, dG: f @ G - (w * du) @ dG,
        f"{weights} Here the second term lacks them.": lambda w, f, du, G, dG: (w * f) @ G - du @ dG,
        f"{slots} {weights}": lambda w, f, du, G, dG: (f - du) @ dG,
        "uₙ is left out: subtract ∫ uₙ′g′.": lambda w, f, du, G, dG: (w * f) @ G,
        "The second term must be subtracted.": lambda w, f, du, G, dG: (w * f) @ G + (w * du) @ dG,
        "The second term must read the gradient slots, g′.": lambda w, f, du, G, dG: (w * (f - du)) @ G,
        "The sign is reversed: the residual is u − uₙ.": lambda *problem: -_scores(*problem),
        "Keep the sign: choosing takes the absolute value, scoring does not.": lambda *problem: abs(_scores(*problem)),
    }
    return judge(scores, _scores, mistakes, _problems())


def _scores(w: Array, f: Array, du: Array, G: Array, dG: Array) -> Array:
    return (w * f) @ G - (w * du) @ dG


def _problems() -> Iterator[tuple[Array, ...]]:
    edges = np.linspace(0, np.pi, 13)
    x, w = gauss_between(edges, 4)
    G, dG = neuron(x[:, None], 1, -edges[:-1], k=2, fixed=Fixed())
    for random in map(np.random.default_rng, range(5)):
        yield w, np.sin(random.uniform(1, 4) * x) + x, dG @ random.standard_normal(12) / 10, G, dG
