"""−(a·u′)′ + c·u = f with any ends and point loads, against closed forms, manufactured solutions and scikit-fem."""

import pickle
from itertools import product
from math import prod

import numpy as np
import pytest
from numpy import pi
from numpy.testing import assert_allclose
from scipy.special import i0, i1, k0, k1

import oga_widgets as ow
from oga_widgets import Dirichlet, Neumann
from oga_widgets.plots.round_off import is_solved

from . import truth

KINDS = list(product((Dirichlet, Neumann), repeat=2))
every_pair = pytest.mark.parametrize("kinds", KINDS, ids=lambda kinds: "-".join(kind.__name__ for kind in kinds))
UNIT = 0, 1


class Manufactured:
    """A seeded u, a and c, with the f and the ends that go with them."""

    def __init__(self, seed, kinds, reacts=True):
        random = np.random.default_rng(seed)
        left = random.uniform(-2, 2)
        self.domain = left, left + random.uniform(1, 2)
        height, rate, phase, level, p, q = random.uniform([1, 2, 0, -2, -1, 1], [2, 4, 6, 2, 1, 3])
        self.u = lambda x: height * np.sin(rate * x + phase) + np.exp(x / 2) + level
        self.du = lambda x: height * rate * np.cos(rate * x + phase) + np.exp(x / 2) / 2
        self.a = lambda x: np.exp(p * x) * (2 + np.sin(q * x))
        self.c = lambda x: reacts * (1 + np.cos(q * x))

        def f(x):
            bend = -height * rate**2 * np.sin(rate * x + phase) + np.exp(x / 2) / 4
            da = p * self.a(x) + q * np.exp(p * x) * np.cos(q * x)
            return -da * self.du(x) - self.a(x) * bend + self.c(x) * self.u(x)

        ends = [kind((self.u if kind is Dirichlet else self.du)(x)) for kind, x in zip(kinds, self.domain, strict=True)]
        self.arguments = {"f": f, "domain": self.domain, "boundary": ends, "diffusion": self.a, "reaction": self.c}
        self.problem = ow.Poisson(**self.arguments)
        x, w = truth.rule((), *self.domain)
        self.mean = np.average(self.u(x), weights=w) if Dirichlet not in kinds and not reacts else 0

    def errors(self, step):
        x, w = truth.rule(step.kinks, *self.domain)
        r, dr = self.u(x) - self.mean - step.u(x), self.du(x) - step.du(x)
        return np.sqrt([w @ r**2, w @ (self.a(x) * dr**2 + self.c(x) * r**2), w @ (r**2 + dr**2)])


@pytest.mark.parametrize(
    ("problem", "x", "u"),
    [
        (ow.Poisson("sin(x)", boundary=(Dirichlet(0), Dirichlet(pi))), 1, 1 + np.sin(1)),
        (ow.Poisson(-1, (0, 2), (Dirichlet(0), Neumann(0))), 2, -2),
        (ow.Poisson(-1, UNIT, point_loads={0.2: -10}), 0.2, -1.68),
    ],
)
def test_three_homework_problems(problem, x, u):
    assert problem.u(x) == pytest.approx(u, abs=1e-13)
    assert ow.oga(problem)[-1].u(x) == pytest.approx(u, abs=1e-7)


@every_pair
@pytest.mark.parametrize("reacts", [True, False])
@pytest.mark.parametrize("k", [1, 2, 3])
def test_manufactured_solutions_converge_like_n_to_the_minus_k(kinds, reacts, k):
    made = Manufactured([k, reacts, KINDS.index(kinds)], kinds, reacts)
    x = np.linspace(*made.domain, 101)
    assert_allclose(made.problem.u(x), made.u(x) - made.mean, atol=1e-11)
    assert_allclose(made.problem.du(x), made.du(x), atol=1e-11)
    trace = ow.oga(made.problem, k, 128)
    steps = [48, 64, 96, 128]
    errors = np.array([made.errors(trace[n]) for n in steps])
    assert_allclose([trace[n].errors for n in steps], errors, rtol=1e-3)
    assert np.polyfit(np.log(steps), np.log(errors[:, 2]), 1)[0] == pytest.approx(-k, rel=0.12)
    for kind, end in zip(kinds, made.domain, strict=True):
        assert kind is Neumann or trace[5].u(end) == pytest.approx(made.u(end), abs=1e-13)


@every_pair
@pytest.mark.parametrize("form", ["parts", "load"])
@pytest.mark.parametrize("coefficients", ["constant", "varying"])
def test_scores_lengths_and_energy_are_the_weak_forms(kinds, form, coefficients):
    a, c = (lambda x: 2 + 0 * x, lambda x: 3 + 0 * x) if coefficients == "constant" else (np.exp, lambda x: x > 1.3)
    given = {"diffusion": 2, "reaction": 3} if coefficients == "constant" else {"diffusion": a, "reaction": "(x>1.3)"}
    ends, weights = np.array([0.5, 2]), {0.9: 2, 2: -1}
    problem = ow.Poisson("x - 2", ends, (kinds[0](1.5), kinds[1](-0.5)), point_loads=weights, **given)
    trace = ow.oga(problem, 3, 6, cells=12, form=form)
    neurons, s = trace[0].dictionary, 1.5 / pi
    factors = [np.polynomial.Polynomial(line) / s for line in ([-0.5, 1], [2, -1])]
    psi = prod(factor ** (kind is Dirichlet) for factor, kind in zip(factors, kinds, strict=True))

    def atoms(x):
        z, k = np.maximum(neurons.omega[:, None] * x + neurons.bias[:, None], 0) / s, neurons.powers[:, None]
        return psi(x) * z**k, psi.deriv()(x) * z**k + psi(x) * k * neurons.omega[:, None] / s * z ** (k - 1) * (z > 0)

    x, w = truth.rule([*np.linspace(*ends, 13), 0.9, 1.3], *ends)
    places = np.array([*ends, *weights])
    fluxes = [-1.5, -0.5] * a(ends) * [kind is Neumann for kind in kinds]
    hanging = np.array([*fluxes, *weights.values()])
    g, dg = atoms(x)
    loads = g @ (w * (x - 2)) + atoms(places)[0] @ hanging
    assert_allclose(neurons.lengths**2, dg**2 @ (w * a(x)) + g**2 @ (w * c(x)), rtol=1e-9, atol=1e-20)
    for step in trace:
        u, du = step.u(x), step.du(x)
        assert_allclose(step.scores, loads - dg @ (w * a(x) * du) - g @ (w * c(x) * u), atol=1e-11 * abs(loads).max())
        energy = w @ (a(x) * du**2 / 2 + c(x) * u**2 / 2 - (x - 2) * u) - hanging @ step.u(places)
        assert step.energy == pytest.approx(energy, rel=1e-9)


def two_materials(joint, first, second, domain=UNIT):
    """u = 1 at the left and 0 at the right, with no load: the flux is the same in both."""
    left, right = domain
    flux = 1 / ((joint - left) / first + (right - joint) / second)
    return (
        lambda x: np.where(x < joint, 1 - flux * (x - left) / first, flux * (right - x) / second),
        lambda x: -flux / np.where(x < joint, first, second),
    )


@pytest.mark.parametrize(
    ("a", "joint", "first", "second", "domain"),
    [
        ("1 + 9(x>0.5)", 0.5, 1, 10, UNIT),
        ("50(x<0.3) + 0.04(x>0.3)", 0.3, 50, 0.04, UNIT),  # it is 0 in the one point
        ("2(0<x<=0.7) + (0.7<x<1)", 0.7, 2, 1, UNIT),  # and this is at both ends
        (lambda x: np.where(x < 0.5, 1, 10), 0.5, 1, 10, UNIT),  # on an edge of every grid
        (lambda x: 3 + np.floor(x), 0, 2, 3, (-1, 1)),
        ("2 + sign(x-1000.5)", 1000.5, 1, 3, (1000, 1001)),
        (lambda x: np.where(x < 1e-3 / 3, 2e11, 7e10), 1e-3 / 3, 2e11, 7e10, (0, 1e-3)),
    ],
)
@pytest.mark.parametrize("k", [1, 3])
def test_a_jump_in_the_diffusion(a, joint, first, second, domain, k):
    problem = ow.Poisson(0, domain, (Dirichlet(1), Dirichlet(0)), diffusion=a)
    u, du = two_materials(joint, first, second, domain)
    x = np.linspace(*domain, 37)
    assert_allclose(problem.u(x), u(x), atol=1e-11)
    trace = ow.oga(problem, k, 96)
    assert trace[0].corners == pytest.approx([joint], rel=1e-12)
    errors = [np.hypot(*truth.errors(trace[n], u, du, [joint])) for n in (48, 96)]
    assert [trace[n].errors.h1 for n in (48, 96)] == pytest.approx(errors, rel=1e-2)
    assert np.log2(errors[0] / errors[1]) > 0.85 * k


def test_jumps_are_found_round_a_thin_layer_and_far_from_zero():
    layer = ow.Poisson(0, UNIT, (Dirichlet(0), Dirichlet(1)), diffusion=lambda x: 1 - 0.99 * (x > 0.5) * (x < 0.51))
    assert ow.oga(layer)[-1].u(0.5) == pytest.approx(0.5 / 1.99, abs=1e-4)
    far = ow.Poisson(1, (1e8, 1e8 + 1), diffusion="1+9(x>100000000.3)", point_loads={1e8 + 0.3: 1})
    assert ow.oga(far, steps=1)[0].corners - 1e8 == pytest.approx([0.3], abs=1e-6)


@pytest.mark.parametrize(("contrast", "k", "share"), [(1e3, 2, 0.003), (1e6, 2, 0.2), (1e6, 3, 0.004)])
def test_a_contrast_costs_what_the_docs_say(contrast, k, share):
    trace = ow.oga(ow.Poisson(1, UNIT, (Dirichlet(), Neumann()), diffusion=f"1+{contrast}(x>1/3)"), k)
    assert trace[64].errors.energy / trace[0].errors.energy == pytest.approx(share, rel=0.25)


@pytest.mark.parametrize("a", [1e-6, 400, 2e11])
def test_the_default_penalty_is_as_firm_for_any_diffusion(a):
    assert a * ow.oga(ow.Poisson(1, UNIT, "penalty", diffusion=a))[-1].u(0.5) == pytest.approx(1 / 8, rel=2e-5)


@pytest.mark.parametrize("seed", range(6))
def test_point_loads_give_greens_function(seed):
    random = np.random.default_rng(seed)
    places, weights = random.uniform(0.05, 0.95, 3), random.normal(size=3)
    k, r = 1 + seed % 3, random.uniform(0.5, 4)  # u′(0) = 0 and u(1) = 0, with c = r²

    def green(x, slope):
        x = x[:, None]
        before = np.sinh(r * (1 - places)) * (r * np.sinh(r * x) if slope else np.cosh(r * x))
        after = np.cosh(r * places) * (-r * np.cosh(r * (1 - x)) if slope else np.sinh(r * (1 - x)))
        return np.where(x < places, before, after) @ weights / (r * np.cosh(r))

    problem = ow.Poisson(0, UNIT, (Neumann(), Dirichlet()), r**2, point_loads=dict(zip(places, weights, strict=True)))
    assert_allclose(problem.u(places), green(places, False), atol=1e-13)
    trace = ow.oga(problem, k, 128)
    errors = [
        np.hypot(*truth.errors(trace[n], lambda x: green(x, 0), lambda x: green(x, 1), places)) for n in (64, 128)
    ]
    assert [trace[n].errors.h1 for n in (64, 128)] == pytest.approx(errors, rel=1e-3)
    assert np.log2(errors[0] / errors[1]) > 0.85 * k
    low = np.array(trace[-1].powers) < k
    kinks = [-omega * b for omega, b in np.array(trace[-1].parameters)[low]]
    assert (k > 1) == low.any()
    assert all(abs(places - kink).min() < 1e-12 for kink in kinks)


def test_a_tapered_fin_is_made_of_bessel_functions():
    """−(x·u′)′ + x·u = 0, an annular fin, with u(0.01) = 1 and u′(2) = 0."""
    x = np.linspace(0.01, 2, 50)
    u = (k1(2) * i0(x) + i1(2) * k0(x)) / (k1(2) * i0(0.01) + i1(2) * k0(0.01))
    problem = ow.Poisson(0, (0.01, 2), (Dirichlet(1), Neumann(0)), "x", diffusion="x")
    assert_allclose(problem.u(x), u, atol=1e-13)
    assert_allclose(ow.oga(problem, 3, rule="gain")[-1].u(x), u, atol=1e-4)


@every_pair
def test_rough_problems_agree_with_scikit_fem(kinds):
    arguments = {
        "f": lambda x: np.cos(3 * x) * (x < 1.5),
        "domain": (-1, 2),
        "boundary": (kinds[0](2), kinds[1](-1)),
        "diffusion": lambda x: np.where(x < 0.4, 1 + x**2, 0.1 * np.exp(x)),
        "reaction": lambda x: 3.0 * (x > 1),
        "point_loads": {-1: 0.5, 0.4: 1, 1.2: -2},
    }
    u, du = truth.by_scikit_fem(**arguments, breaks=(0.4, 1, 1.5))
    problem, x = ow.Poisson(**arguments), np.linspace(-1, 2, 61)
    assert_allclose(problem.u(x), u(x), atol=1e-8)
    step = ow.oga(problem)[-1]
    assert_allclose(step.u(x), u(x), atol=5e-4)
    assert step.errors.h1 == pytest.approx(np.hypot(*truth.errors(step, u, du, (0.4, 1.2, 1.5))), rel=1e-3)


@every_pair
@pytest.mark.parametrize(
    ("options", "share"),
    [
        ({"rule": "gain"}, 2e-3),
        ({"projection": "cholesky", "normalize": True}, 1e-2),
        ({"projection": "gram", "form": "load"}, 2e-3),
        ({"projection": "none"}, 0.5),
        ({"quadrature": "gauss", "nodes": 2000, "cells": 64}, 2e-3),
        ({"quadrature": "trapezoid", "nodes": 4001, "form": "load", "cells": 64}, 2e-3),
        ({"activation": "tanh"}, 1e-3),
        ({"activation": "gaussian", "form": "load"}, 1e-3),
    ],
    ids=str,
)
def test_every_option_solves_them(kinds, options, share):
    made = Manufactured(7, kinds, reacts=kinds[0] is Dirichlet)
    trace = ow.oga(made.problem, 2, 32, **options)
    assert_allclose(trace[-1].errors, made.errors(trace[-1]), rtol=1e-3)
    assert trace[-1].errors.energy < share * trace[0].errors.energy


@every_pair
@pytest.mark.parametrize(("method", "order"), [("finite elements", 2), ("even kinks", 2), ("sine series", 0.5)])
def test_the_baselines_converge_at_their_orders(kinds, method, order):
    made = Manufactured(3, kinds, reacts=False)
    coarse, fine = (ow.baseline(made.problem, method, n) for n in (16, 32))
    assert 31 <= fine.n <= 32
    assert_allclose(fine.errors, made.errors(fine), rtol=1e-3)
    assert np.log2(coarse.errors.h1 / fine.errors.h1) > 0.85 * order


def test_a_penalty_holds_the_flux_against_the_value():
    """−(2u′)′ = δ(x − ½) with 2u′(0) = u(0)/δ has u(0) = δ/2, and rises by 1/8 from there."""
    step = ow.oga(ow.Poisson(0, UNIT, "penalty", delta=0.1, diffusion="2 + 0x", point_loads={0.5: 1}), 1, 8)[-1]
    assert_allclose(step.u([0, 0.5, 1]), [0.05, 0.175, 0.05], atol=1e-12)
    assert (step.distance, step.errors.l2) == pytest.approx((0, 0.05), abs=1e-12)


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_a_small_reaction_sets_the_level_with_given_slopes(activation):
    problem = ow.Poisson("1e-6x^2 (x^2 + 5) - 2", UNIT, (Neumann(0), Neumann(2)), "1e-6x^2")
    x = np.linspace(0, 1, 9)
    assert_allclose(ow.oga(problem, activation=activation)[-1].u(x), x**2 + 5, atol=1e-5)


def test_the_words_are_conditions():
    for word, condition in ("hard", Dirichlet(0)), ("neumann", Neumann(0)):
        runs = [ow.oga(ow.Poisson("x", boundary=b, reaction=1), steps=8) for b in (word, condition, [condition] * 2)]
        assert len({(trace.support, trace[-1].errors) for trace in runs}) == 1


@pytest.mark.parametrize("options", [{}, {"diffusion": "1+x", "f": "1e3(1+x) - 1e3", "reaction": 1}], ids=str)
def test_a_start_that_is_the_solution_takes_no_step(options):
    trace = ow.oga(ow.Poisson(**{"f": 0} | options, domain=UNIT, boundary=Dirichlet("1e3(1+x)")))
    assert (len(trace), trace.stop, is_solved(trace)) == (1, ow.Stop.EXACT, True)


def test_errors_are_measured_against_the_callers_solution():
    made = Manufactured(1, KINDS[1])
    plain, given, shifted = (
        ow.oga(ow.Poisson(**made.arguments, exact=exact), 3) for exact in (None, made.u, lambda x: made.u(x) + 1)
    )
    assert plain.support == given.support == shifted.support
    assert_allclose(given[-1].errors, made.errors(given[-1]), rtol=1e-4)
    assert shifted[-1].errors.l2 == pytest.approx(np.ptp(made.domain) ** 0.5, rel=1e-6)
    assert ow.oga(ow.Poisson(-2, UNIT, (Neumann(0), Neumann(2)), exact="x^2"))[-1].errors.h1 < 1e-11
    tent = ow.Poisson(0, UNIT, point_loads={0.3: 1}, exact="0.7x - (x-0.3)(x>0.3)")
    assert_allclose(tent.du([0.1, 0.3 - 1e-9, 0.3 + 1e-9]), [0.7, 0.7, -0.3], atol=1e-11)


def test_a_problem_is_a_value_that_can_be_pickled_and_plotted():
    weights = {0.3: 2}
    problem = ow.Poisson("x", UNIT, (Dirichlet(300), Neumann(0.5)), "x^2", diffusion="1+(x>0.6)", point_loads=weights)
    weights.clear()
    trace = ow.oga(problem, steps=6)
    copy = pickle.loads(pickle.dumps(trace))
    assert (copy[-1].problem, hash(copy[-1].problem), copy[-1].errors) == (problem, hash(problem), trace[-1].errors)
    drawn = next(line for line in ow.plot(trace, panel="fit").axes[0].lines if line.get_label() == "uₙ")
    assert_allclose(drawn.get_ydata(), trace[-1].u(drawn.get_xdata()))
    assert drawn.get_ydata()[0] == 300


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        ({"diffusion": 0}, "diffusion must be positive, not 0"),
        ({"diffusion": "-2"}, "diffusion must be positive, not -2"),
        ({"diffusion": "1 - 2x"}, "diffusion must be positive, but it is -1 at x = 1"),
        ({"diffusion": "x"}, "diffusion must be positive, but near x = 0 "),
        ({"diffusion": "(x-0.37)^2"}, "diffusion must be positive, but near x = 0.37 "),
        ({"diffusion": "1 - 2(0.6<x<0.600001)"}, "diffusion must be positive, but it is -1 at x = 0.6"),
        ({"diffusion": "sqrt(x-0.5)"}, "diffusion is not a finite number"),
        ({"diffusion": "1+y"}, "In diffusion: Unknown name “y”"),
        ({"diffusion": lambda x: x[0]}, "diffusion must give one value for each point"),
        ({"diffusion": None}, "diffusion must be a number"),
        ({"reaction": "x - 0.5"}, "reaction must not be negative, but it is -0.5 at x = 0"),
        ({"reaction": "-1"}, "reaction must be a number of at least 0"),
        ({"reaction": 1, "diffusion": 1e-10}, "reaction is too large"),
        ({"boundary": Neumann(0)}, "loads do not balance.* is 1[.]"),
        ({"boundary": (Neumann(0), Neumann(-1)), "diffusion": "1+x"}, "loads do not balance.* is -1[.]"),
        ({"boundary": "neumann", "point_loads": {0.5: -0.999}}, "loads do not balance.* is 0.001"),
        ({"point_loads": {1.5: 1}}, r"point load at x = 1.5 is outside the domain \(0, 1\)"),
        ({"point_loads": {0.5: np.nan}}, "weight of a point load"),
        ({"point_loads": [0.5, 1]}, "must map places to weights"),
        ({"point_loads": dict.fromkeys(np.linspace(0, 1, 1001), 1)}, "limit is 1,000"),
        ({"boundary": (0, 1)}, "boundary must be"),
        ({"boundary": (Dirichlet, Neumann)}, "boundary must be"),
        ({"boundary": Dirichlet("1/x")}, "At x = 0, a boundary value must be a finite number"),
        ({"boundary": Dirichlet(1), "delta": 1e-3}, "delta belongs to"),
        ({"exact": "sin(t)"}, "In exact: Unknown name"),
    ],
)
def test_a_bad_problem_is_refused_at_once_with_its_cause(problem, cause):
    with pytest.raises(ValueError, match=cause):
        ow.Poisson(1, UNIT, **problem)
