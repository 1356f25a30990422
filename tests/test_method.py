"""OGA's boundaries, projections, quadratures and dictionaries, against closed forms and independent solvers."""

from itertools import pairwise

import numpy as np
import pytest
import skfem
from numpy import pi
from numpy.testing import assert_allclose
from skfem.models import laplace, mass

import oga_widgets as ow
from oga_widgets.numerics import progress
from oga_widgets.poisson.published import TABLES, repeat

from . import truth

BOUNDARIES = [
    {"reaction": 3},
    {"boundary": "penalty", "delta": 1e-3},
    {"boundary": "penalty", "reaction": 2},
    {"boundary": "neumann", "reaction": 0.5},
]


def atoms_at(x, trace, k):
    """Every atom and its slope, from the formula."""
    neurons, (left, right) = trace[0].dictionary, trace[0].problem.domain
    s = (right - left) / pi
    hard = trace[0].problem.boundary == "hard"
    psi, dpsi = ((x - left) * (right - x) / s**2, (right + left - 2 * x) / s**2) if hard else (1, 0)
    z = np.maximum(neurons.omega[:, None] * x + neurons.bias[:, None], 0) / s
    return psi * z**k, dpsi * z**k + psi * k * neurons.omega[:, None] / s * z ** (k - 1) * (z > 0)


@pytest.mark.parametrize("options", [{}, {"projection": "cholesky"}, {"projection": "gram"}, {"form": "load"}], ids=str)
@pytest.mark.parametrize("boundary", BOUNDARIES, ids=str)
@pytest.mark.parametrize("k", [1, 3])
def test_scores_gram_and_energy_are_the_weak_forms(k, boundary, options):
    problem = ow.Poisson("x - 2", (0.5, 2), **boundary)
    trace = ow.oga(problem, k, 5, cells=12, bias=(-1.7, 2.5), **options)
    x, w = truth.rule(np.linspace(0.5, 2, 13), 0.5, 2)
    (g, dg), ends = atoms_at(x, trace, k), atoms_at(np.array([0.5, 2]), trace, k)[0]
    gram = (dg * w) @ dg.T + problem.reaction * (g * w) @ g.T + ends @ ends.T / (problem.delta or np.inf)
    load = g @ (w * (x - 2))
    assert_allclose(trace[0].dictionary.lengths ** 2, gram.diagonal(), rtol=1e-11, atol=1e-20)
    assert -1.7 - 1e-12 <= min(trace[0].dictionary.bias) < max(trace[0].dictionary.bias) <= 2.5 + 1e-12
    for step in trace[1:]:
        chosen, c = list(step.support), step.coefficients
        G = gram[np.ix_(chosen, chosen)]
        assert_allclose(step.scores, load - gram[:, chosen] @ c, atol=1e-13 * abs(gram).max() * max(1, abs(c).max()))
        assert_allclose(step.u(x), np.linalg.solve(G, load[chosen]) @ g[chosen], atol=1e-6)
        assert_allclose(step.gram, G, atol=1e-13 * G.max())
        assert step.condition == pytest.approx(np.linalg.cond(G), rel=1e-3)
        assert step.energy == pytest.approx(-load[chosen] @ c / 2, rel=1e-6)


@pytest.mark.parametrize("c", [1e-6, 1, 1e4, 1e8])
def test_the_reference_with_a_reaction(c):
    x, r = np.linspace(0, 1, 1001), c**0.5
    layers = np.expm1(-r * x) * np.expm1(-r * (1 - x)) / (1 + np.exp(-r)) / c
    assert_allclose(ow.Poisson("1", (0, 1), reaction=c).u(x), layers, atol=1e-13 * layers.max())
    free = ow.Poisson(lambda x: (c + pi**2) * np.cos(pi * x) + c, (0, 1), "neumann", c)
    assert_allclose(free.u(x), np.cos(pi * x) + 1, atol=1e-13 / min(c, 1))


@pytest.mark.parametrize(
    ("name", "up_to", "projection"),
    [("neumann-1d", 256, None), ("neumann-1d", 2048, "cholesky"), ("penalty-1d", 512, None)],
)
def test_published_tables(name, up_to, projection):
    rows = list(repeat(name, up_to, projection=projection))
    assert [row.n for row in rows] == [n for n in TABLES[name] if n <= up_to]
    for row in rows:
        in_l2, in_energy = (0.15, 0.06) if row.n >= 32 else (0.25, 0.25)  # so few picks depend more on the grid
        assert row.energy == pytest.approx(row.published_energy, rel=in_energy)
        if (name, row.n) != ("penalty-1d", 512):
            assert row.l2 == pytest.approx(row.published_l2, rel=in_l2)
        else:  # The paper's entry is 25% above the penalty's own error, δ·|u′(1)|·cosh x / cosh 1, which ours meets.
            by_the_penalty = 0.1 / 512**2 * pi / 2 * np.sqrt(1 + np.sinh(2) / 2) / np.cosh(1)
            assert row.l2 == pytest.approx(by_the_penalty, rel=0.01)
            assert row.published_l2 == pytest.approx(1.25 * by_the_penalty, rel=0.01)


@pytest.mark.parametrize("delta", [None, 1e-2, 1e-4])
def test_the_penaltys_plateau(delta):
    step = ow.oga(ow.Poisson(boundary="penalty", delta=delta), steps=128)[-1]
    assert truth.errors(step, np.sin, np.cos)[0] == pytest.approx(pi**0.5 * (delta or 1e-5), rel=0.05)


@pytest.mark.parametrize("k", range(1, 6))
@pytest.mark.parametrize("boundary", BOUNDARIES, ids=str)
def test_the_energy_error_never_grows(boundary, k):
    trace = ow.oga(ow.Poisson("sin(x)" if k % 2 else "(x>1)", **boundary), k, 200 if k > 3 else 48)
    assert (np.diff([step.distance for step in trace]) <= 0).all()


@pytest.mark.parametrize("projection", ["gram", "cholesky", "none"])
def test_no_projection_lets_the_error_grow(projection):
    trace = ow.oga(ow.Poisson(), 5, 100, projection=projection)
    assert (np.diff([step.errors.energy for step in trace]) <= 0).all()
    assert trace.stop.name == ("STEPS" if projection == "none" else "ROUND_OFF")


def test_awkward_problems_converge():
    assert truth.errors(ow.oga(ow.Poisson("(x>1)"), steps=128)[-1], *truth.SOLUTIONS["(x>1)"])[0] < 3e-7
    step = ow.oga(ow.Poisson("1e4", (0, 1), reaction=1e4), steps=128)[-1]
    layers = (
        (lambda x: 1 - np.cosh(100 * (x - 0.5)) / np.cosh(50)),
        lambda x: -100 * np.sinh(100 * (x - 0.5)) / np.cosh(50),
    )
    l2, slope = truth.errors(step, *layers)
    assert l2 < 1e-4
    assert step.errors == pytest.approx((l2, np.hypot(slope, 100 * l2), np.hypot(slope, l2)), rel=1e-5)
    for boundary in BOUNDARIES:
        assert ow.oga(ow.Poisson("0", **boundary)).stop is ow.Stop.EXACT


@pytest.mark.parametrize("domain", [(1000, 1001), (0, 1e-9), (-3e6, 5e6)])
def test_neumann_on_any_interval_with_a_tiny_load(domain):
    left, rate = domain[0], pi / (domain[1] - domain[0])
    problem = ow.Poisson(lambda x: 2e-20 * rate**2 * np.cos(rate * (x - left)), domain, "neumann", rate**2)
    x = np.linspace(*domain, 99)
    assert_allclose(ow.oga(problem)[-1].u(x), 1e-20 * np.cos(rate * (x - left)), atol=1e-25)


@pytest.mark.parametrize(("rule", "order"), [("trapezoid", 1), ("midpoint", 1), ("gauss", 13)])
@pytest.mark.parametrize("k", [1, 2])
def test_a_quadrature_of_ones_own_is_used_as_it_is(rule, order, k):
    trace = ow.oga(ow.Poisson("exp(x)", (0, 2)), k, 3, cells=24, quadrature=rule, nodes=7, form="load")
    (x, w), step = trace[0].quadrature, trace[-1]
    assert len(x) == 7
    assert w @ x**order == pytest.approx(2 ** (order + 1) / (order + 1))
    values, slopes = step.evaluation_vector.reshape(2, 7)
    assert_allclose([values, slopes], [step.u(x), step.du(x)], atol=1e-9)
    if k > 1:  # for k = 1 a slope at a node that is also a kink is a matter of convention
        assert step.energy == pytest.approx(w @ (slopes**2 / 2 - np.exp(x) * values))
        g, dg = atoms_at(x, trace, k)
        assert_allclose(step.scores, g @ (w * np.exp(x)) - dg @ (w * slopes), atol=1e-9)


def test_pure_greedy_and_normalised_atoms():
    trace = ow.oga(ow.Poisson(), steps=30, projection="none", normalize=True)
    lengths = trace[0].dictionary.lengths
    assert_allclose(trace[0].scores * lengths, ow.oga(ow.Poisson(), steps=0)[0].scores, atol=1e-13)
    for before, step in pairwise(trace):
        assert step.atom == abs(before.scores).argmax()
        assert (step.coefficients[:-1] == before.coefficients).all()
        assert step.errors.energy**2 == pytest.approx(before.errors.energy**2 - before.scores[step.atom] ** 2)


def test_sines_of_ones_own_give_the_fourier_series():
    sines = ow.Family(range(1, 40), lambda j, x: (np.sin(j * x), j * np.cos(j * x)))
    step = ow.oga(ow.Poisson("1"), steps=4, atoms=sines)[-1]
    assert step.parameters == [1, 3, 5, 7]
    assert_allclose(step.coefficients, 4 / pi / np.array(step.parameters) ** 3)


def test_hats_of_ones_own_interpolate():
    h, inner = pi / 7, np.linspace(0, pi, 8)[1:-1]

    def hat(centre, x):
        return np.maximum(1 - abs(x - centre) / h, 0), -np.sign(x - centre) / h * (abs(x - centre) < h)

    trace = ow.oga(ow.Poisson(), atoms=ow.Family(inner, hat, kinks=inner))
    assert trace.stop is ow.Stop.ORTHOGONAL
    assert_allclose(trace[-1].u(inner), np.sin(inner))
    with pytest.raises(ValueError, match="list any kinks"):
        ow.oga(ow.Poisson(), atoms=ow.Family(inner, hat))


def test_an_inner_product_of_ones_own_is_omp_on_weighted_rows():
    rng = np.random.default_rng(0)
    A, y, w = rng.standard_normal((12, 30)), rng.standard_normal(12), rng.uniform(1, 9, 12)
    trace = ow.approximate(y, A.T, lambda u, v: (w * u) @ v, steps=8)
    same = ow.omp(w[:, None] ** 0.5 * A, w**0.5 * y, 8, normalize=False)
    assert trace.support == same.support
    assert_allclose([s.residual_norm for s in trace], [s.residual_norm for s in same])
    with pytest.raises(ValueError, match="not an inner product"):
        ow.approximate(y, A.T, lambda u, v: -u @ v)


@pytest.mark.parametrize(("k", "element"), [(1, skfem.ElementLineP1), (2, skfem.ElementLineP2)])
@pytest.mark.parametrize("boundary", ["hard", "neumann"])
def test_finite_elements_are_scikit_fems(k, element, boundary):
    basis = skfem.Basis(skfem.MeshLine(np.linspace(0, pi, 8)), element(), intorder=20)
    A = laplace.assemble(basis) + 2 * mass.assemble(basis)
    b = skfem.LinearForm(lambda v, w: np.exp(w.x[0]) * v).assemble(basis)
    u = skfem.solve(*(skfem.condense(A, b, D=basis.get_dofs()) if boundary == "hard" else (A, b)))
    n = len(u) - 2 * (boundary == "hard")
    ours = ow.baseline(ow.Poisson("exp(x)", boundary=boundary, reaction=2), "finite elements", n, k)
    assert ours.n == n
    assert_allclose(ours.u(basis.doflocs[0]), u, atol=1e-11)


def test_even_kinks_are_the_neurons_with_those_kinks():
    problem, x = ow.Poisson("exp(x)"), np.linspace(0, pi, 40)
    every_atom = ow.oga(problem, 2, 64, cells=8)[-1]
    assert_allclose(ow.baseline(problem, "even kinks", 10, 2).u(x), every_atom.u(x), atol=1e-10)


def test_a_long_run_shows_progress_and_keeps_its_steps_when_interrupted(monkeypatch, capsys):
    bar = progress.tqdm

    def interrupted(work, **options):
        for n, step in enumerate(bar(work, **options | {"delay": 0}), start=1):
            yield step
            if n == 5:
                raise KeyboardInterrupt

    monkeypatch.setattr(progress, "tqdm", interrupted)
    run = ow.start_oga(ow.Poisson(), steps=50)
    with pytest.raises(KeyboardInterrupt):
        run.finish(progress_to=50)
    assert (run.trace[-1].n, run.trace.stop) == (5, None)
    assert "/50" in capsys.readouterr().err
