"""Closed forms, and a way of measuring errors that shares no code with the package."""

import numpy as np
import skfem
from numpy import pi
from scipy.interpolate import PPoly, make_interp_spline
from scipy.special import erf, roots_legendre


def fixed_ends(w, dw, left=0, right=pi):
    """u and u′ from any w with −w″ = f: take off the straight line through its ends."""
    slope = (w(right) - w(left)) / (right - left)
    return (lambda x: w(x) - w(left) - slope * (x - left)), (lambda x: dw(x) - slope)


def ramp(x):
    return np.maximum(x - 1, 0)


SOLUTIONS = {
    "sin(x)": (np.sin, np.cos),
    "exp(x)": fixed_ends(lambda x: -np.exp(x), lambda x: -np.exp(x)),
    "x^5": fixed_ends(lambda x: -(x**7) / 42, lambda x: -(x**6) / 6),
    "(x>1)": fixed_ends(lambda x: -(ramp(x) ** 2) / 2, lambda x: -ramp(x)),
    "abs(x-1)": fixed_ends(lambda x: -(abs(x - 1) ** 3) / 6, lambda x: -(x - 1) * abs(x - 1) / 2),
    "1/sqrt(x)": fixed_ends(lambda x: -4 / 3 * x**1.5, lambda x: -2 * x**0.5),
    "1e4exp(-100x)": fixed_ends(lambda x: -np.exp(-100 * x), lambda x: 100 * np.exp(-100 * x)),
    "sin(40x)": (lambda x: np.sin(40 * x) / 1600, lambda x: np.cos(40 * x) / 40),
}


def bell(x):
    """The integral of 10·exp(−200(x − 1)²)."""
    return 5 * np.sqrt(pi / 200) * erf(np.sqrt(200) * (x - 1))


# For every load that a demonstration's menu offers, and some that can be solved exactly.
JUMPS = {np.pi / 6.4: 1, 3 * np.pi / 6.4: -1, 5 * np.pi / 6.4: 1}  # of the load in four blocks; 1 is downwards
MENU_SOLUTIONS = SOLUTIONS | {
    "0": fixed_ends(lambda x: 0 * x, lambda x: 0 * x),
    "1": fixed_ends(lambda x: -(x**2) / 2, lambda x: -x),
    "x^2": fixed_ends(lambda x: -(x**4) / 12, lambda x: -(x**3) / 3),
    "10sign(cos(3.2x))": fixed_ends(
        lambda x: -5 * x**2 + sum(10 * sign * np.maximum(x - jump, 0) ** 2 for jump, sign in JUMPS.items()),
        lambda x: -10 * x + sum(20 * sign * np.maximum(x - jump, 0) for jump, sign in JUMPS.items()),
    ),
    "9sin(3x)": (lambda x: np.sin(3 * x), lambda x: 3 * np.cos(3 * x)),
    "10exp(-200(x-1)^2)": fixed_ends(
        lambda x: -(x - 1) * bell(x) - np.exp(-200 * (x - 1) ** 2) / 40, lambda x: -bell(x)
    ),
    "5000tanh(50(x-1))/cosh(50(x-1))^2": fixed_ends(
        lambda x: np.tanh(50 * (x - 1)), lambda x: 50 / np.cosh(50 * (x - 1)) ** 2
    ),
}


def under_a_broken_line(x, heights):
    """u and u′ for the load that joins these points with straight lines."""
    w = make_interp_spline(x, -np.array(heights), k=1).antiderivative(2)
    return fixed_ends(w, w.derivative())


def rule(breaks=(), left=0, right=pi):
    """A fine Gauss rule that has an edge at every break, and is graded towards the left end."""
    inner = [x for x in (*breaks, 1) if left < x < right]
    graded = left + (right - left) * 2.0 ** -np.arange(8, 40)
    edges = np.unique([*np.linspace(left, right, 301), *inner, *graded])
    t, w = roots_legendre(12)
    half = np.diff(edges)[:, None] / 2
    return (edges[:-1, None] + half * (t + 1)).ravel(), (half * w).ravel()


def errors(step, u, du, breaks=()):
    """The L² norms of u − uₙ and of u′ − uₙ′."""
    x, w = rule([*step.kinks, *breaks], *step.problem.domain)
    return np.sqrt(w @ (u(x) - step.u(x)) ** 2), np.sqrt(w @ (du(x) - step.du(x)) ** 2)


def by_scikit_fem(f, domain, boundary, diffusion, reaction, point_loads, breaks=()):
    """u and u′ by elements of degree 8. f, a and c are functions, and are smooth between the `breaks`."""
    inner = [x for x in (*breaks, *point_loads) if domain[0] < x < domain[1]]
    ends = np.union1d(domain, inner)
    edges = np.unique(np.linspace(ends[:-1], ends[1:], 9))
    basis = skfem.Basis(skfem.MeshLine(edges), skfem.ElementLinePp(8), intorder=24)

    @skfem.BilinearForm
    def inner_product(u, v, w):
        return diffusion(w.x[0]) * u.grad[0] * v.grad[0] + reaction(w.x[0]) * u * v

    A, b = inner_product.assemble(basis), skfem.LinearForm(lambda v, w: f(w.x[0]) * v).assemble(basis)
    for x, weight in point_loads.items():
        b[basis.nodal_dofs[0, np.searchsorted(edges, x)]] += weight
    u, fixed = np.zeros(len(b)), []
    for x, dof, outwards, end in zip(domain, basis.nodal_dofs[0, [0, -1]], (-1, 1), boundary, strict=True):
        if hasattr(end, "slope"):
            b[dof] += outwards * diffusion(np.array([x]))[0] * end.slope
        else:
            u[dof] = end.value
            fixed.append(dof)
    x = basis.global_coordinates()[0]
    floats = not fixed and not reaction(x).any()
    values = np.array(
        basis.interpolate(skfem.solve(*skfem.condense(A, b, x=u, D=np.array(fixed or [0] * floats, int))))
    )
    values -= floats * np.average(values, weights=basis.dx)
    widths = np.diff(edges)
    fits = [np.polyfit((x[i] - edges[i]) / widths[i], values[i], 8) for i in range(len(widths))]
    solution = PPoly(np.transpose(fits) / widths ** np.arange(8, -1, -1)[:, None], edges)
    return solution, solution.derivative()
