"""Loads and problems on which a solver could be wrong in silence. Each is solved, against a closed form, or refused."""

import numpy as np
import pytest
from numpy import pi
from numpy.testing import assert_allclose
from scipy.integrate import quad
from scipy.interpolate import make_interp_spline

import oga_widgets as ow
from oga_widgets.greedy.gram_schmidt import GramSchmidt

from . import truth

UNIT = (0, 1), (0, 1)


def under_a_weight(x, place):
    """Green's function of the string on (0, π)."""
    return np.minimum(x, place) * (pi - np.maximum(x, place)) / pi


@pytest.mark.parametrize(
    ("f", "x", "u"), [("10000(1.5<x<1.5001)", 1.5, 0.784), ("1+100000(1<x<1.00001)", 1, 1.752)], ids=str
)
def test_a_narrow_load_bends_the_string(f, x, u):
    trace = ow.oga(ow.Poisson(f))
    assert trace.stop is ow.Stop.STEPS
    assert [trace[-1].u(x), trace[-1].problem.u(x)] == pytest.approx([u, u], abs=6e-4)


# Each is narrow round x = A, with the width W. The number is its integral over W.
PEAKS = {
    "(A-W<x<A+W)": 2,
    "(x>A-W)-(x>=A+W)": 2,
    "(abs(x-A)<W)": 2,
    "((x-A)^2<W^2)": 2,
    "((W/(x-A))^2>1)": 2,
    "(sign(x-A+W)-sign(x-A-W))": 4,
    "(floor((x-A+W)/9)-floor((x-A-W)/9))": 2,
    "(W-abs(x-A)+abs(W-abs(x-A)))/W": 2,
    "exp(-((x-A)/W)^2)": pi**0.5,
    "((x-A)/W)^2*exp(-((x-A)/W)^2)": pi**0.5 / 2,
    "2^(-abs(x-A)/W)": 2 / np.log(2),
    "1/cosh((x-A)/W)^2": 2,
    "(tanh((x-A)/W+9)-tanh((x-A)/W-9))": 36,
    "1/(1+((x-A)/W)^2)^3": 3 * pi / 8,
}


@pytest.mark.parametrize(("seed", "peak"), list(enumerate(PEAKS)))
def test_every_kind_of_narrow_feature_is_found_by_solver_and_reference(seed, peak):
    random, x = np.random.default_rng(seed), np.linspace(0, pi, 9)
    for width, mass in (1e-5, 1), (1e-7, 1), (1e-6, 1e-7):
        place = round(random.uniform(0.5, 2.5), 6)
        text = peak.replace("A", str(place)).replace("W", f"({width})")
        problem = ow.Poisson(f"sin(x) + {mass / width / PEAKS[peak]} * ({text})")
        assert_allclose((problem.u(x) - np.sin(x)) / mass, under_a_weight(x, place), atol=1e-6)
        loads = [ow.oga(each, k=1, steps=0)[0].scores[4096] for each in (problem, ow.Poisson("sin(x)"))]
        assert (loads[0] - loads[1]) / mass == pytest.approx(place * (pi - place) * (place + pi), rel=1e-5)


@pytest.mark.parametrize("seed", range(6))
def test_a_python_function_is_searched_for_narrow_features(seed):
    place, x = np.random.default_rng(seed).uniform(0.5, 2.5), np.linspace(0, pi, 9)
    problem = ow.Poisson(lambda x: np.sin(x) + 1e5 * (abs(x - place) < 5e-6))
    assert_allclose(problem.u(x), np.sin(x) + under_a_weight(x, place), atol=1e-9)
    assert_allclose(ow.oga(problem)[-1].u(x), problem.u(x), atol=1e-3)


@pytest.mark.parametrize("count", [2, 3, 65, 10_000])
@pytest.mark.parametrize("domain", [(0, pi), (-70, -69.5)])
def test_a_broken_line_is_integrated_exactly(count, domain):
    random = np.random.default_rng(count)
    left, right = domain
    corners = np.sort([left - 0.1, right + 0.1, *random.uniform(left, right, count - 2)])
    size = 10.0 ** random.integers(-90, 90)
    heights = size * random.normal(size=count)
    problem = ow.Poisson(ow.BrokenLine(corners, heights), domain)

    x = np.linspace(left, right, 101)
    twice_integrated = make_interp_spline(corners, heights, k=1).antiderivative(2)(x)
    u = np.linspace(twice_integrated[0], twice_integrated[-1], len(x)) - twice_integrated
    assert_allclose(problem.u(x), u, rtol=0, atol=1e-12 * size)
    assert_allclose(ow.oga(problem, steps=64)[-1].u(x), u, rtol=0, atol=1e-2 * abs(u).max())


def test_a_broken_line_may_be_too_narrow_for_any_search_and_is_level_beyond_its_corners():
    unit_spike = ow.BrokenLine([1 - 1e-8, 1, 1 + 1e-8], [0, 1e8, 0])
    assert ow.Poisson(unit_spike).u(1) == pytest.approx(1 - 1 / pi, rel=1e-6)
    step = ow.BrokenLine([1, np.nextafter(1, 2)], [0, 1])
    assert ow.oga(ow.Poisson(step))[-1].u(1) == pytest.approx((pi - 1) ** 2 / (2 * pi), rel=1e-4)


@pytest.mark.parametrize(
    ("corners", "heights", "domain", "cause"),
    [
        ([0, 1], [1], (0, 1), "2 corners, but 1 heights"),
        ([0, 1, 1], [1, 2, 3], (0, 1), "to the right of the one before"),
        ([0, np.nan], [1, 2], (0, 1), "corners must be real numbers"),
        ([0, 1], [1, 2j], (0, 1), "heights must be real numbers"),
        (range(10_001), range(10_001), (0, 1), "the limit is 10,000"),
        ([0, 1], [1, 2], ((0, 1), (0, 1)), "this domain is a rectangle"),
    ],
)
def test_a_bad_broken_line_is_refused(corners, heights, domain, cause):
    with pytest.raises(ValueError, match=cause):
        ow.Poisson(ow.BrokenLine(corners, heights), domain)


def test_a_feature_that_only_one_sampling_meets_is_refused():
    edge = 600 * pi / 2048  # of a cell of the solver's, where it checks its fit
    with pytest.raises(ValueError, match=r"near x = 0\.9\d*: two samplings disagree"):
        ow.oga(ow.Poisson(lambda x: 1e8 * (abs(x - edge) < 5e-9)))


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        ({"f": "1e14(1<x<1+1e-14)"}, "too narrow for floating-point"),
        ({"f": "1e20exp(-1e40(x-1)^2)"}, "too narrow for floating-point"),
        ({"f": "(sin(1e5x)>0.9999999999)"}, "too many jumps"),
        ({"f": "(pi-x)^-0.75", "boundary": "neumann", "reaction": 1}, "cannot be integrated near x = 3.14"),
        ({"f": lambda x: 1.0 * (x[0] > 0.5)}, "f must give one value for each point"),
        ({"f": lambda x: np.sin(x[1])}, "f must give one value for each point"),
        ({"f": lambda x: np.sin(x).sum()}, "f must give one value for each point"),
        ({"f": lambda x: np.sin(x[:1])}, "f must give one value for each point"),
        ({"f": lambda x: np.full_like(x, x[0] > 0.5)}, "f must give one value for each point"),
        ({"f": lambda x: x - x.mean()}, "f must give one value for each point"),
        ({"f": lambda x, y: x[0] * y, "domain": UNIT}, "f must give one value for each point"),
        ({"f": lambda x, y: x[0] + x[1], "domain": UNIT}, "f must give one value for each point"),
        ({"f": "1000(0.4995<x<0.5005)", "domain": UNIT}, "Spread a narrow load"),
        ({"f": "1+1e9(0.3<y<0.3+1e-8)", "domain": UNIT}, "Spread a narrow load"),
        ({"f": lambda x, y: 1000.0 * (abs(x - 0.37) < 5e-4), "domain": UNIT}, "Spread a narrow load"),
        ({"f": "1+1e8exp(-1e8((x-.31)^2+(y-.4)^2))", "domain": UNIT}, "Spread a narrow load"),
        ({"f": "1+1e10(abs(x-y-.1)<1e-5)(abs(x+y-.77)<1e-5)", "domain": UNIT}, "narrow"),
        ({"f": "1+1e8(0<x-y-0.1<1e-8)", "domain": UNIT}, "too narrow"),
        ({"f": "1", "domain": ((0, 1000), (0, 1))}, "at most 10 times"),
    ],
)
def test_what_cannot_be_trusted_is_refused_by_solver_and_reference(problem, cause):
    point = (0.5, 0.5) if "domain" in problem else (0.5,)
    for use in ow.oga, lambda problem: problem.u(*point):
        with pytest.raises(ValueError, match=cause):
            use(ow.Poisson(**problem))


@pytest.mark.parametrize(
    ("f", "same"),
    [(lambda x: 2, "2"), ("(sin(x)<x)", "1"), ("x^2/x", "x"), ("(x-1)^2/(x-1)", "x-1"), ("sqrt(x^2-2x+1)", "|x-1|")],
)
def test_what_only_looks_troublesome_is_solved(f, same):
    x = np.linspace(0, pi, 9)
    assert_allclose(ow.Poisson(f).u(x), ow.Poisson(same).u(x), atol=1e-10)


@pytest.mark.parametrize(
    ("f", "accurately"),
    [
        ("x^3/(exp(x)-1)", lambda x: x**3 / np.expm1(x)),
        ("x^1.5/(exp(x)-1)", lambda x: x**1.5 / np.expm1(x)),
        ("exp(x/(exp(x)-1))", lambda x: np.exp(x / np.expm1(x))),
        ("(exp(x)-1-x)/x^2", lambda x: (np.expm1(x) - x) / x**2),
        ("(x-sin(x))/x^3", lambda x: (x - np.sin(x)) / x**3),
        ("exp(-1/(1-x^2))(x<1)", lambda x: np.exp(-1 / (1 - x**2)) if x < 1 else 0),
    ],
)
def test_a_removable_singularity_is_not_chased_into_round_off(f, accurately):
    u = quad(lambda x: accurately(x) * under_a_weight(1, x), 0, pi, points=[1])[0]
    assert ow.Poisson(f).u(1) == pytest.approx(u, rel=1e-7)


def test_a_load_may_be_infinite_at_both_ends():
    assert ow.Poisson("1/sqrt(x(pi-x))").u(pi / 2) == pytest.approx(pi**2 / 4 - pi / 2, rel=1e-7)


def sine_series(across, up, width, x, y):
    """u on (0, width) × (0, 1) for the load that is 1 on across × up, and 0 elsewhere."""
    j = np.arange(1, 1201)
    p, q = j * pi / width, j * pi
    a = -2 * np.diff(np.cos(np.outer(across, p)), axis=0)[0] / (p * width)
    b = -2 * np.diff(np.cos(np.outer(up, q)), axis=0)[0] / q
    return (a * np.sin(np.outer(x, p))) @ (1 / np.add.outer(p**2, q**2)) @ (b * np.sin(np.outer(y, q))).T


@pytest.mark.parametrize(
    ("f", "across", "up", "width"),
    [
        ("(0.3<x<0.4)(0.3<y<0.4)", (0.3, 0.4), (0.3, 0.4), 1),
        (lambda x, y: (x > 0.61) * (x < 0.83) * (y < 0.17), (0.61, 0.83), (0, 0.17), 1),
        ("1", (0, 10), (0, 1), 10),
    ],
)
def test_a_patch_and_the_thinnest_rectangle_converge(f, across, up, width):
    problem = ow.Poisson(f, ((0, width), (0, 1)))
    x, y = np.linspace(0, width, 101), np.linspace(0, 1, 21)
    u = sine_series(across, up, width, x, y)
    assert_allclose(problem.u(x[:, None], y), u, atol=1e-3 * u.max())
    assert_allclose(ow.oga(problem, steps=256)[-1].u(x[:, None], y), u, atol=0.01 * u.max())


@pytest.mark.parametrize(
    ("f", "total"),
    [("((x-.5)^2+(y-.4)^2<0.04)", 0.04 * pi), ("(y<0.7x)", 0.35), ("1/sqrt(x)", 2), ("1/sqrt(x^2+y^2)", 1.762747174)],
)
def test_solver_and_reference_integrate_curved_jumps_and_poles(f, total):
    problem = ow.Poisson(f, UNIT)
    assert [problem.series.coefficients[0, 0], problem.series.finer.coefficients[0, 0]] == pytest.approx(
        [total, total], rel=1e-5
    )


@pytest.mark.parametrize("c", [1, 0.5, 1e-3, 1e-6, 1e-9])
@pytest.mark.parametrize("options", [{}, {"projection": "cholesky"}, {"normalize": True}], ids=str)
def test_a_small_reaction_leaves_the_level_right(c, options):
    x = np.linspace(0, 1, 33)
    for k, level in (1, 0), (2, 5):
        problem = ow.Poisson(f"({c} + 4pi^2) cos(2pi x) + {c * level}", (0, 1), "neumann", c)
        step = ow.oga(problem, k, **options)[-1]
        assert_allclose(step.u(x), np.cos(2 * pi * x) + level, atol=4e-3 if k == 1 else 1e-4)
        neurons = np.array([np.maximum(omega * x + b, 0) ** k for omega, b in step.parameters])
        assert_allclose(pi**k * step.coefficients @ neurons, step.u(x), atol=1e-8)


@pytest.mark.parametrize(("c", "k"), [(1e-2, 1), (1e-6, 1), (1e-9, 2)])
def test_a_small_reaction_leaves_the_level_right_on_a_square(c, k):
    x, y = np.random.default_rng(0).random((2, 200))
    trace = ow.oga(ow.Poisson(f"({c} + 2pi^2) cos(pi x) cos(pi y) + {3 * c}", UNIT, "neumann", c), k)
    assert_allclose(trace[-1].u(x, y), np.cos(pi * x) * np.cos(pi * y) + 3, atol=0.02)
    assert trace[1].parameters[0][0] == (0, 0)
    assert_allclose(trace.gram, trace.gram.T, atol=1e-9)


def test_a_weak_penalty_leaves_the_level_right_and_a_run_can_be_repeated():
    problem = ow.Poisson("4pi^2 cos(2pi x)", (0, 1), "penalty", delta=1e6)
    trace = ow.oga(problem, k=1)
    assert trace[-1].u(0.5) == pytest.approx(-2, abs=4e-3)  # u = cos 2πx − 1, for every δ
    assert ow.oga(problem, k=1, picks=trace.support[:5]).support == trace.support


def test_points_outside_the_domain_are_refused():
    line, square = ow.Poisson(), ow.Poisson("1", UNIT)
    steps = [ow.oga(line, steps=3)[-1], ow.baseline(line, "sine series", 3)]
    for function in line.u, line.du, *(step.u for step in steps), steps[0].du:
        for stray in 3.2, [1, -0.1], np.nan:
            with pytest.raises(ValueError, match=r"x = .* is outside the domain \(0, 3.14159265\)"):
                function(stray)
        assert function(np.float32(pi)) == function(pi)
    step = ow.oga(square, steps=3)[-1]
    for function in square.u, step.u, step.du, ow.baseline(square, "finite elements", 9).u:
        with pytest.raises(ValueError, match=r"y = 1.5 is outside the domain \(0, 1\)"):
            function(0.5, 1.5)
    for function, point in (line.u, (1, 1)), (square.u, (1,)):
        with pytest.raises(ValueError, match="a point of a rectangle is x and y"):
            function(*point)


@pytest.mark.parametrize("k", range(1, 6))
def test_the_longest_run_starts_with_the_default_projection(k, monkeypatch):
    monkeypatch.setattr(GramSchmidt, "most_kept", 2**17)  # so that residuals are dropped within the first steps
    run = ow.start_oga(ow.Poisson(reaction=k % 2), k, steps=2048)
    steps = [next(run) for _ in range(8)]
    assert steps[-1].errors.energy < steps[0].errors.energy / 10
    assert np.linalg.norm(steps[-1].residual) == pytest.approx(steps[-1].residual_norm, rel=1e-6)
    assert abs(steps[-2].scores[steps[-1].atom]) == pytest.approx(abs(steps[-2].scores).max())


@pytest.mark.parametrize(
    ("f", "k", "boundary", "options", "stop"),
    [
        ("1", 1, "hard", {}, "EXACT"),
        ("1", 2, "hard", {}, "EXACT"),
        ("sin(x)", 2, "hard", {"cells": 16}, "ORTHOGONAL"),
        ("sin(x)", 1, "penalty", {"cells": 8}, "ORTHOGONAL"),
        ("sin(x)", 2, "hard", {"quadrature": "midpoint", "nodes": 8}, "ORTHOGONAL"),
    ],
)
def test_only_an_exact_run_is_called_exact(f, k, boundary, options, stop):
    trace = ow.oga(ow.Poisson(f, boundary=boundary), k, **options)
    solution = truth.SOLUTIONS.get(f) or truth.fixed_ends(lambda x: -(x**2) / 2, lambda x: -x)
    assert trace.stop.name == stop
    assert (max(truth.errors(trace[-1], *solution)) < 1e-11) == (stop == "EXACT")
