import itertools

import numpy as np
import pytest
from numpy import pi
from numpy.testing import assert_allclose

import oga_widgets as ow

from . import truth


def atom(x, omega, b, k):
    z = np.maximum(omega * x + b, 0)
    return x * (pi - x) * z**k, (pi - 2 * x) * z**k + x * (pi - x) * k * omega * z ** (k - 1) * (z > 0)


def test_the_model_problem():
    step = ow.oga(ow.Poisson("sin(x)"))[-1]
    assert step.n == 64
    assert truth.errors(step, np.sin, np.cos)[0] < 1.5e-7
    assert_allclose(step.u([0, pi]), 0, atol=1e-15)


@pytest.mark.parametrize("k", range(1, 6))
@pytest.mark.parametrize("f", ["exp(x)", "(x>1)"])
def test_scores_are_the_weak_form_and_steps_are_projections(f, k):
    """Against integrals of f·g and uₙ′·g′ that are taken directly, with no integration by parts."""
    trace = ow.oga(ow.Poisson(f), k, steps=6, cells=16)
    atoms = trace[0].dictionary
    x, w = truth.rule(atoms.edges)
    g, dg = atom(x, atoms.omega[:, None], atoms.bias[:, None], k)
    load = g @ (w * (np.exp(x) if f == "exp(x)" else x > 1))
    assert_allclose(atoms.lengths, np.sqrt(dg**2 @ w), rtol=1e-12)
    for step in trace:
        chosen = list(step.support)
        scores = load - dg @ (w * step.du(x))
        assert_allclose(step.scores, scores, atol=1e-13 * abs(load).max())
        assert_allclose(scores[chosen], 0, atol=1e-13 * abs(load).max())
        assert_allclose(step.u(x), step.coefficients @ g[chosen], atol=1e-12)
    assert all(abs(a.scores[b.atom]) == abs(a.scores).max() for a, b in itertools.pairwise(trace))


@pytest.mark.parametrize("f", truth.SOLUTIONS)
def test_reference_and_errors_agree_with_closed_forms(f):
    (u, du), problem, x = truth.SOLUTIONS[f], ow.Poisson(f), np.linspace(0.001, pi, 777)
    assert_allclose(problem.u(x), u(x), atol=1e-13 * max(1, abs(u(x)).max()))
    for step in ow.oga(problem, steps=128)[::32]:
        l2, slope = truth.errors(step, u, du)
        assert step.errors == pytest.approx((l2, slope, np.hypot(l2, slope)), rel=1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_a_jump_is_found_wherever_it_hides(seed):
    rng = np.random.default_rng(seed)
    jump = pi * rng.integers(1, 2048) / 2048 + rng.choice([-1, 1]) * 10 ** rng.uniform(-9, -3)
    u, du = truth.fixed_ends(lambda x: -(np.maximum(x - jump, 0) ** 2) / 2, lambda x: -np.maximum(x - jump, 0))
    trace = ow.oga(ow.Poisson(lambda x: x > jump), steps=1)
    x, w = truth.rule([jump])
    assert trace[0].scores[4096] == pytest.approx(w @ (du(x) * atom(x, 1, pi, 2)[1]), rel=1e-11, abs=1e-12)
    assert_allclose(trace[0].problem.u(x), u(x), atol=1e-12)


@pytest.mark.parametrize("domain", [(-1, 1), (1000, 1001), (0, 1e-9), (-3e6, 5e6)])
@pytest.mark.parametrize("size", [1, 1e-20])
def test_any_interval_and_any_size_of_load(domain, size):
    left, rate = domain[0], pi / (domain[1] - domain[0])
    step = ow.oga(ow.Poisson(lambda x: size * rate**2 * np.sin(rate * (x - left)), domain))[-1]
    l2, slope = truth.errors(
        step, lambda x: size * np.sin(rate * (x - left)), lambda x: size * rate * np.cos(rate * (x - left))
    )
    assert l2 * rate**0.5 < 1.5e-7 * size
    assert step.errors[:2] == pytest.approx((l2, slope), rel=1e-3, abs=0)


@pytest.mark.parametrize("k", range(1, 6))
@pytest.mark.parametrize("f", ["sin(x)", "(x>1)", "1/sqrt(x)"])
def test_the_energy_error_never_grows(f, k):
    errors = [step.errors.energy for step in ow.oga(ow.Poisson(f), k, steps=200)]
    assert (np.diff(errors) <= 0).all()


def test_stop_reasons():
    for f, k, steps, stop in [("0", 2, 0, "EXACT"), ("1", 2, 3, "EXACT"), ("sin(x)", 2, 200, "STEPS")]:
        trace = ow.oga(ow.Poisson(f), k, 200)
        assert (trace[-1].n, trace.stop.name) == (steps, stop)
    trace = ow.oga(ow.Poisson(), 5, 200)
    assert trace.stop is ow.Stop.ROUND_OFF
    assert max(truth.errors(trace[-1], np.sin, np.cos)) < 1e-12


def test_more_steps_leave_the_earlier_ones_alone():
    assert ow.oga(ow.Poisson("exp(x)"), steps=100).support[:20] == ow.oga(ow.Poisson("exp(x)"), steps=20).support


def test_the_solver_sees_neither_the_reference_nor_its_nodes():
    seen = []
    problem = ow.Poisson(lambda x: seen.append(x) or np.sin(x))
    step = ow.oga(problem, steps=4)[-1]
    assert "reference" not in vars(problem.region)
    solvers = np.concatenate([*seen, step.quadrature.nodes])
    seen.clear()
    assert step.errors.l2 > 0
    assert not np.isin(np.concatenate([*seen, step._gauges.from_reference.nodes.ravel()]), solvers).any()


@pytest.mark.parametrize(
    ("problem", "options", "cause"),
    [
        ({"domain": (1, 0)}, {}, "reversed"),
        ({"domain": (0, np.inf)}, {}, "end of the domain"),
        ({"domain": 3}, {}, "must be a pair"),
        ({"domain": (1, 1 + 1e-13)}, {}, "too short"),
        ({"boundary": "soft"}, {}, "boundary must be"),
        ({"f": None}, {}, "no formula or function"),
        ({"f": "sqrt(x-1)"}, {}, "not a finite number"),
        ({"f": "9^9^9^9"}, {}, "not a finite number"),
        ({"f": "1/x"}, {}, "cannot be integrated near x = 0"),
        ({"f": "1/(x-1)"}, {}, "cannot be integrated near x = 1"),
        ({"f": "1/(pi-x)"}, {}, "cannot be integrated near x = 3.14"),
        ({"f": "sin(1e7x)"}, {}, "oscillates too fast"),
        ({"f": lambda x: 1j * x}, {}, "real numbers"),
        ({"f": lambda x: float(x)}, {}, "array of points"),
        ({"boundary": "neumann"}, {}, "Neumann boundaries need a reaction above 0"),
        ({"boundary": "penalty", "delta": 0}, {}, "delta must be above 0"),
        ({"boundary": "penalty", "delta": -1e-3}, {}, "delta must be above 0"),
        ({"boundary": "penalty", "delta": np.nan}, {}, "delta must be a number"),
        ({"delta": 1e-3}, {}, 'delta belongs to boundary="penalty"'),
        ({"reaction": -1}, {}, "reaction must be a number of at least 0"),
        ({"reaction": 1e12}, {}, "reaction is too large"),
        ({"f": "1/x"}, {"form": "load"}, "cannot be integrated"),
        ({}, {"bias": (2, -2)}, "bias .* is reversed"),
        ({}, {"bias": (-9, -8)}, "every neuron is zero"),
        ({}, {"bias": (0, 1e9)}, "bias reaches too far"),
        ({}, {"projection": "qr"}, "projection must be one of"),
        ({}, {"projection": "gram-schmidt", "form": "load"}, "needs a data vector"),
        ({}, {"quadrature": "simpson", "nodes": 9}, "quadrature must be one of"),
        ({}, {"quadrature": "trapezoid"}, "nodes must be a whole number from 2"),
        ({}, {"picks": 3}, "picks must be a list"),
        ({"reaction": 10**400}, {}, "reaction must be a number"),
        ({"boundary": "neumann", "reaction": 1e-12}, {}, "at least 1e-9"),
        ({"boundary": "penalty", "delta": 1e12}, {}, "to 1e9 lengths"),
        ({}, {"atoms": [np.sin]}, "atoms must be a Family"),
        ({}, {"atoms": ow.Family([1], lambda t, x: (x, 1))}, "θ = 1 is not zero at both ends"),
        ({}, {"atoms": ow.Family([2], lambda t, x: (np.sin(t * x), np.cos(t * x)))}, "g′ does not integrate to g"),
        ({}, {"atoms": ow.Family([1], lambda t, x: np.sin(x))}, "must return a pair"),
        ({}, {"k": 6}, "k must be a whole number from 1 to 5"),
        ({}, {"steps": 10**6}, "steps must be a whole number from 0 to"),
    ],
)
def test_bad_arguments_name_the_cause(problem, options, cause):
    with pytest.raises(ValueError, match=cause):
        ow.oga(ow.Poisson(**problem), **options)
