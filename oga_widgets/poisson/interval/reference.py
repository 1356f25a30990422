"""The true solution, found piece by piece. It shares no sample of f, a or c, and no node, with the solver.

With the flux σ = a·u′, the equation is the pair u′ = σ/a and σ′ = c·u − f, and σ drops by P at a weight P.
On a short piece, integrating these again and again gives u and σ from their values at its left edge.
One banded system then joins the pieces.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyint
from scipy.linalg import solve_banded

from ...numerics.arrays import Array
from ..coordinates import ENDS
from ..quadrature import gauss, legendre_rule, legendre_series, running_shares
from .equation import Fixed, Loads, Operator
from .pieces import Sampler
from .piecewise import Piecewise

PIECES = 1021  # a prime, so that no inner edge is an edge of the solver's grid
GIVEN_PIECES = 61  # few, since each one magnifies the round-off in a slope
POINTS = 14
ROUNDS = 9  # of integration. On pieces this short they leave only round-off.


class Reference(NamedTuple):
    """u and du/dξ as functions of ξ. They need so many equal `pieces`, and further edges where they are `rough`."""

    u: Piecewise
    du: Piecewise
    pieces: int
    rough: Array


class End(NamedTuple):
    """At an end of the interval, of_u·u + of_flux·σ = value."""

    of_u: float
    of_flux: float
    value: float


def given_solution(exact: Sampler, floats: bool) -> Reference:
    """The caller's own u, as polynomial pieces. Its slope is theirs. If its level `floats`, its mean is taken off."""
    u = exact.resolve(np.linspace(0, np.pi, GIVEN_PIECES + 1), POINTS)
    return Reference(_centred(u) if floats else u, u.derivative(), PIECES, u.edges)


def without_penalty(operator: Operator) -> Operator:
    """The problem that a penalty stands in for."""
    return replace(operator, fixed=Fixed(), delta=None) if operator.delta else operator


def solve(operator: Operator, loads: Loads) -> Reference:
    stretch = operator.interval.stretch
    steepest = stretch * (operator.reaction.high / operator.diffusion.low) ** 0.5  # the rate at which u can grow
    pieces = PIECES * (1 + int(2 * np.pi * steepest / PIECES))
    even = np.linspace(0, np.pi, pieces + 1)
    f = loads.f.resolve(operator.refined(even), POINTS)
    edges = f.edges
    nodes, weights = gauss(edges[:-1], edges[1:], POINTS)

    # All is put in terms of ξ, and divided by the mean of a, so that σ is about as large as du/dξ.
    unit = operator.diffusion.mean / stretch
    a = operator.diffusion(nodes) / operator.diffusion.mean
    c = operator.reaction(nodes) * stretch / unit
    spread = f.at_gauss_nodes(edges, POINTS) * stretch / unit
    hanging = loads.on_edges(edges) / unit
    if operator.floats:  # what rounding leaves of the balance is spread evenly
        spread -= (np.vdot(weights, spread) + hanging.sum()) / np.pi

    du, dflux = _on_each_piece(np.diff(edges)[:, None], a, c, spread)
    changes = np.vecdot(np.array([du, dflux]), weights)
    changes[1, 2] -= hanging[1:]
    u, flux = _join(changes, *_ends(operator, loads, unit, on_the_left=hanging[0]))

    mix = np.array([u, flux, np.ones_like(u)])[..., None]
    slope = Piecewise.of_series(edges, legendre_series((mix * du).sum(axis=0)))
    solution = Piecewise(edges, polyint(slope.coefficients, lbnd=-1) * np.diff(edges) / 2).plus(u)
    if operator.floats:
        solution = _centred(solution)
    return Reference(solution, slope, pieces, rough=np.setdiff1d(edges, even))


def _centred(u: Piecewise) -> Piecewise:
    return u.plus(-u.antiderivative()(ENDS)[1] / np.pi)


def _on_each_piece(widths: Array, a: Array | float, c: Array | float, f: Array) -> tuple[Array, Array]:
    """u′ and σ′, by start, piece and node. The three starts are u = 1, σ = 1, and the load with neither."""
    first_u, first_flux, with_load = np.eye(3)[..., None, None]
    from_the_edge = legendre_rule(POINTS).weights[:, None] / 2 * running_shares(POINTS)
    u = first_u
    for _ in range(ROUNDS if np.any(c) else 1):
        dflux = c * u - with_load * f
        flux = first_flux + widths * (dflux @ from_the_edge)
        du = flux / a
        u = first_u + widths * (du @ from_the_edge)
    return du, dflux


def _ends(operator: Operator, loads: Loads, unit: float, on_the_left: float) -> tuple[End, End]:
    """σ is taken just right of each edge. So it has passed the weight `on_the_left`, and that on the right end too."""
    spring = 1 / (operator.delta * unit) if operator.delta else 0.0
    left = End(1, 0, loads.lift.left) if operator.fixed.left or operator.floats else End(spring, -1, on_the_left)
    right = End(1, 0, loads.lift.right) if operator.fixed.right else End(spring, 1, 0)
    return left, right


def _join(changes: Array, left: End, right: End) -> tuple[Array, Array]:
    """u and σ at the left of each piece, across which they change by `changes`·(u, σ, 1)."""
    rise, turn = changes
    pieces = rise.shape[1]

    # The unknowns are u₀, σ₀, u₁, σ₁ … The equations are the left end's, two for each piece, and the right end's.
    bands = np.zeros((5, 2 * pieces + 2))
    bands[2, 0] = left.of_u
    bands[1, 1] = left.of_flux
    bands[1, 2:] = 1
    bands[3, 0:-2:2] = -1 - rise[0]
    bands[2, 1:-2:2] = -rise[1]
    bands[4, 0:-2:2] = -turn[0]
    bands[3, 1:-2:2] = -1 - turn[1]
    bands[3, -2] = right.of_u
    bands[2, -1] = right.of_flux

    both = np.zeros((pieces + 1, 2))
    for _ in range(3):  # each round solves for what rounding left over in the last
        mix = np.vstack([both[:-1].T, np.ones(pieces)])
        inside = (changes * mix).sum(axis=1).T - np.diff(both, axis=0)
        misfit = [left.value - both[0] @ left[:2]], inside.ravel(), [right.value - both[-1] @ right[:2]]
        both += solve_banded((2, 2), bands, np.concatenate(misfit)).reshape(-1, 2)
    return both[:-1, 0], both[:-1, 1]
