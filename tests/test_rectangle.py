"""Two dimensions, against closed forms, quadrature on triangles, scikit-fem and the published table."""

import numpy as np
import pytest
import skfem
from numpy.testing import assert_allclose
from scipy.spatial import Delaunay, HalfspaceIntersection
from skfem.helpers import dot, grad

import oga_widgets as ow
from oga_widgets.plots.round_off import is_solved
from oga_widgets.poisson.published import TABLES, repeat
from oga_widgets.poisson.weak_form import Field
from oga_widgets.widgets import Square
from oga_widgets.widgets.demos.rectangle import DOME
from oga_widgets.widgets.demos.study import observed_slope

from .course import answers, predicted, says, told

UNIT, OBLONG = ((0, 1), (0, 1)), ((2, 5), (-1, 0.5))
NEUMANN = {"boundary": "neumann", "reaction": 1}


def on_triangles(lines, inside):
    """Nodes and weights on the part of (−1, 1)² in which all the lines are positive, as `inside` is."""
    bounds = np.vstack([[[1, 0, 1], [-1, 0, 1], [0, 1, 1], [0, -1, 1]], lines])
    corners = HalfspaceIntersection(-bounds, inside).intersections
    mesh = skfem.MeshTri(corners.T.copy(), Delaunay(corners).simplices.T.copy()).refined(2)
    basis = skfem.Basis(mesh, skfem.ElementTriP1(), intorder=19)
    return *np.array(basis.global_coordinates()), basis.dx


@pytest.mark.parametrize("k", [1, 2, 3])
@pytest.mark.parametrize("options", [{}, {"reaction": 3}, NEUMANN])
def test_inner_products_and_loads_are_exact(k, options):
    start = ow.oga(ow.Poisson("exp(x-y)", OBLONG, **options), k, 0)[0]
    ridges, random = start.dictionary, np.random.default_rng(k)

    def product(i, j, inside):
        xi, eta, weights = on_triangles(ridges.lines[[i, j]], inside)
        g, h = (ridges.field([atom], np.ones(1), xi, eta) for atom in (i, j))
        density = np.sum(np.multiply(g.gradient, h.gradient), axis=0) + options.get("reaction", 0) * g.value * h.value
        load = np.exp(3.5 + 1.5 * xi + 0.25 - 0.75 * eta) * g.value
        return [1.5 * 0.75 * (weights * part).sum() for part in (density, load)]

    for inside in random.uniform(-0.9, 0.9, (4, 2)):
        i, j = random.choice(np.flatnonzero(ridges.lines @ [*inside, 1] > 0.05), 2)
        for other in j, i + 1:  # the second is parallel
            assert ridges.row(i)[other] == pytest.approx(product(i, other, inside)[0], rel=1e-9, abs=1e-12)
        assert [ridges.lengths[i] ** 2, start.scores[i]] == pytest.approx(product(i, i, inside), rel=1e-9)


def test_the_published_table_is_matched():
    rows = list(repeat("neumann-2d", 256))
    assert [row.n for row in rows] == list(TABLES["neumann-2d"])
    for row in rows:
        assert 0.7 < row.l2 / row.published_l2 < 1.2
        assert 0.8 < row.energy / row.published_energy < 1.2


@pytest.mark.parametrize(
    ("f", "domain", "k"),
    [(DOME, UNIT, 2), ("exp(-9((x-3)^2+y^2))", OBLONG, 3), ("1e-20(x-1000)y", ((1000, 1001), (-7, -3)), 1)],
)
def test_the_energy_error_falls_at_every_step(f, domain, k):
    trace = ow.oga(ow.Poisson(f, domain), k, 256)
    assert len(trace) == 257
    assert (np.diff([step.errors.energy for step in trace]) < 0).all()
    if f == DOME:
        z, w = np.polynomial.legendre.leggauss(300)
        x, y = np.meshgrid((z + 1) / 2, (z + 1) / 2)
        l2 = np.sqrt(w @ (trace[-1].u(x, y) - np.sin(np.pi * x) * np.sin(np.pi * y)) ** 2 @ w / 4)
        steep = trace[-1].du(x, y) - np.pi * np.array(
            [np.cos(np.pi * x) * np.sin(np.pi * y), np.sin(np.pi * x) * np.cos(np.pi * y)]
        )
        assert l2 < 2e-6
        assert trace[-1].errors[:2] == pytest.approx([l2, np.sqrt(w @ (steep**2).sum(axis=0) @ w / 4)], rel=0.01)


def test_parameters_name_the_atoms_in_the_callers_coordinates():
    step = ow.oga(ow.Poisson(lambda x, y: x * np.sin(y), OBLONG, **NEUMANN), 2, 12, bias=(-6, 6))[-1]
    x, y = np.random.default_rng(0).uniform([2, -1], [5, 0.5], (50, 2)).T
    network = np.array([np.maximum(w[0] * x + w[1] * y + b, 0) ** 2 for w, b in step.parameters]).T @ step.coefficients
    assert_allclose(
        step.u(x, y) / network, step.u(x[0], y[0]) / network[0], rtol=1e-4
    )  # ties are broken by a slight tilt
    assert all(np.hypot(*w) == pytest.approx(1) and abs(b) <= 6 + 1e-9 for w, b in step.parameters)
    for ends in step.kinks:
        assert min(abs(ends @ w + b).max() for w, b in step.parameters) < 1e-12


@pytest.mark.parametrize("options", [{}, NEUMANN])
@pytest.mark.parametrize("k", [1, 2])
def test_finite_elements_and_the_reference_agree_with_scikit_fem(options, k):
    problem = ow.Poisson("x + y^2", OBLONG, **options)

    def solved(cells, element):
        mesh = skfem.MeshQuad.init_tensor(*(np.linspace(*side, cells + 1) for side in OBLONG))
        basis, c = skfem.Basis(mesh, element, intorder=8), problem.reaction
        A = skfem.BilinearForm(lambda u, v, _: dot(grad(u), grad(v)) + c * u * v).assemble(basis)
        b = skfem.LinearForm(lambda v, w: (w.x[0] + w.x[1] ** 2) * v).assemble(basis)
        return basis.doflocs, skfem.solve(A, b) if options else skfem.solve(*skfem.condense(A, b, D=basis.get_dofs()))

    points, u = solved(4, [skfem.ElementQuad1(), skfem.ElementQuad2()][k - 1])
    ours = ow.baseline(problem, "finite elements", (4 * k + (1 if options else -1)) ** 2, k)
    assert_allclose(ours.u(*points), u, atol=1e-11)
    points, u = solved(32, skfem.ElementQuad2())
    assert_allclose(problem.u(*points), u, atol=1e-4)


def test_the_reference_knows_its_accuracy_on_a_jump():
    """For the load (x > 0.3) with Neumann boundaries, u depends on x alone and has a closed form."""
    problem = ow.Poisson("(x > 0.3)", UNIT, **NEUMANN)

    def truth(xi, eta):
        x, a, b = (xi + 1) / 2, np.sinh(0.7) / np.sinh(1), np.sinh(0.3) / np.sinh(1)
        u, du = np.where(x < 0.3, [a * np.cosh(x), a * np.sinh(x)], [1 - b * np.cosh(1 - x), b * np.sinh(1 - x)])
        return Field(u, (du, 0 * eta))

    accuracy = problem.series.accuracy.h1
    assert accuracy / 10 < problem.region.reference.errors(truth).h1 < 2 * accuracy < 0.005


def patch(across, up, x, y):
    """u and its gradient for Neumann boundaries, c = 1, and the load that is 1 on across × up: a cosine series."""
    j = np.pi * np.arange(3000)
    a, b = (
        np.append(np.diff(side), 2 * np.diff(np.sin(np.outer(side, j[1:])), axis=0) / j[1:]) for side in (across, up)
    )
    series = np.outer(a, b) / (1 + np.add.outer(j**2, j**2))
    (p, dp), (q, dq) = ((np.cos(np.outer(z, j)), -j * np.sin(np.outer(z, j))) for z in (x, y))
    return p @ series @ q.T, dp @ series @ q.T, p @ series @ dq.T


def test_a_load_with_a_jump_goes_on_converging():
    trace = ow.oga(ow.Poisson("(0.2<x<0.63)(y>0.41)", UNIT, **NEUMANN), 2, 512)
    z, w = np.polynomial.legendre.leggauss(200)
    x = (z + 1) / 2
    u, *gradient = patch((0.2, 0.63), (0.41, 1), x, x)
    steps = trace[128], trace[256], trace[512]
    squares = [(s.u(x[:, None], x) - u) ** 2 + (np.subtract(s.du(x[:, None], x), gradient) ** 2).sum(0) for s in steps]
    errors = np.sqrt([w @ square @ w / 4 for square in squares])
    assert [step.errors.h1 for step in steps] == pytest.approx(errors, rel=0.03)
    assert (errors[:-1] / errors[1:] > 2).all()


@pytest.mark.parametrize("k", [1, 2, 3])
def test_a_rough_load_is_integrated_against_the_ridges(k):
    start = ow.oga(ow.Poisson("exp(x)(y<0.3x+0.2)", UNIT), k, 0)[0]
    ridges, inside = start.dictionary, np.array([0.2, -0.7])
    for atom in np.random.default_rng(k).choice(np.flatnonzero(ridges.lines @ [*inside, 1] > 0.05), 5):
        xi, eta, weights = on_triangles([ridges.lines[atom], [0.3, -1, -0.3]], inside)
        load = (weights * np.exp((xi + 1) / 2) * ridges.field([atom], np.ones(1), xi, eta).value).sum() / 4
        assert start.scores[atom] == pytest.approx(load, abs=1e-6 * abs(start.scores).max())


@pytest.mark.parametrize(
    ("f", "options", "u"),
    [
        (0, {"boundary": ow.Dirichlet("exp(x) sin(y)")}, lambda x, y: np.exp(x) * np.sin(y)),
        (
            "3x^3y^2 - 12xy^2 - 4x^3",
            {"boundary": ow.Dirichlet(lambda x, y: x**3 * y**2), "reaction": 3, "diffusion": 2},
            lambda x, y: x**3 * y**2,
        ),
        (
            0,
            {"boundary": ow.Dirichlet("sin(pi(x-2)/3)(y>=0.5)")},
            lambda x, y: np.sin(np.pi * (x - 2) / 3) * np.sinh(np.pi * (y + 1) / 3) / np.sinh(np.pi / 2),
        ),
    ],
)
def test_boundary_values_are_met_exactly_and_the_inside_converges(f, options, u):
    problem = ow.Poisson(f, OBLONG, **options)
    x, y = np.meshgrid(*(np.linspace(*side, 21) for side in OBLONG))
    size, edge = abs(u(x, y)).max(), np.pad(np.zeros((19, 19), bool), 1, constant_values=True)
    assert_allclose(problem.u(x, y), u(x, y), atol=1e-10 * size)
    step, elements = ow.oga(problem)[-1], ow.baseline(problem, "finite elements", 225)
    for function in step.u, elements.u:
        assert_allclose(function(x, y)[edge], u(x, y)[edge], atol=1e-12 * size)
        assert_allclose(function(x, y), u(x, y), atol=3e-4 * size)
    given = ow.oga(ow.Poisson(f, OBLONG, **options, exact=u))[-1]
    assert given.errors == pytest.approx(step.errors, rel=1e-4)


@pytest.mark.parametrize("values", ["x*y", "x^2 - y^2", 3])
def test_boundary_values_that_solve_the_problem_need_no_step(values):
    trace = ow.oga(ow.Poisson(0, OBLONG, ow.Dirichlet(values)))
    assert (len(trace), trace.stop, is_solved(trace)) == (1, ow.Stop.EXACT, True)
    assert trace[0].u(3, -0.5) == pytest.approx({"x*y": -1.5, "x^2 - y^2": 8.75, 3: 3}[values])


def test_both_projections_agree_and_size_does_not_matter():
    runs = [
        ow.oga(ow.Poisson(f"{size} * {DOME}", UNIT), 2, 24, projection=p) for size, p in [(1, "gram"), (1e-9, None)]
    ]
    assert runs[0].support == runs[1].support
    assert_allclose(runs[0][-1].coefficients, 1e9 * runs[1][-1].coefficients, atol=1e-7)


@pytest.mark.parametrize(
    ("problem", "options", "cause"),
    [
        ({"domain": ((0, 1), (2, 2))}, {}, "reversed or empty"),
        ({"domain": ((0, 1), (0, 1e-5))}, {}, "too thin"),
        ({"domain": ((0, 1),) * 3}, {}, "3 dimensions"),
        ({"f": "x + z"}, {}, "Unknown name “z”. Use x, y"),
        ({"f": "x + y", "domain": (0, 1)}, {}, "Unknown name “y”"),
        ({"f": np.sin}, {}, "two arrays"),
        ({"f": lambda x: x}, {}, "two arrays"),
        ({"f": "log(x-y)"}, {}, "not a finite number"),
        ({"f": "1/x"}, {}, "cannot be integrated"),
        ({"boundary": "penalty"}, {}, "intervals only"),
        ({"boundary": "neumann"}, {}, "need a reaction"),
        ({"boundary": ow.Dirichlet("(y>=1)")}, {}, "boundary values jump.* near x = 0, y = 1"),
        ({"boundary": ow.Dirichlet("(0.3<x<0.30001)")}, {}, "boundary values jump"),
        ({"boundary": ow.Dirichlet("100x + 0.5(y>0.5)")}, {}, "boundary values jump"),
        ({"boundary": ow.Dirichlet("1/x")}, {}, "boundary value is not a finite number"),
        ({"boundary": ow.Neumann(1)}, {}, "one condition all round"),
        ({"boundary": (ow.Dirichlet(0), ow.Neumann(0))}, {}, "one condition all round"),
        ({"diffusion": "1+x"}, {}, "diffusion must be a number"),
        ({"point_loads": {(0.5, 0.5): 1}}, {}, "intervals only"),
        ({}, {"activation": "tanh"}, "activation is an option for intervals only"),
        ({}, {"k": 4}, "from 1 to 3"),
        ({}, {"projection": "gram-schmidt"}, "needs a data vector"),
        ({}, {"quadrature": "gauss"}, "quadrature is an option for intervals only"),
        ({}, {"normalize": True}, "normalize is an option for intervals only"),
        ({}, {"bias": (-9, -8)}, "every ridge is zero"),
    ],
)
def test_what_is_impossible_names_the_cause(problem, options, cause):
    with pytest.raises(ValueError, match=cause):
        ow.oga(ow.Poisson(**{"f": "x*y", "domain": UNIT} | problem), **options)


def test_lesson_2d():
    says(
        "2d_poisson_2d", "below $10^{-4}$", "12,288 ridges: 96 directions", "all 49 atoms", "With 16 atoms", "with 128"
    )
    dome, ridge, even = told(Square()), told(Square.scenes()[2].settings), told(Square(f="1", steps=128))
    assert (dome.trace[49].errors.l2 < 1e-4, len(dome.trace[0].scores)) == (True, 96 * 128)
    assert {abs(omega[0]) for omega, _ in ridge.trace[49].parameters} == {1}
    slopes = [float(observed_slope(story.curves()[0], 128).replace("−", "-")) for story in (ridge, even)]
    assert slopes[0] <= -1.9
    assert slopes[1] > -1.1
    product = ow.oga(ow.Poisson("(1+2pi^2) cos(pi x) cos(pi y)", UNIT, **NEUMANN), 2, 128)
    assert ridge.trace[16].errors.h1 / ridge.trace[0].errors.h1 < product[128].errors.h1 / product[0].errors.h1
    rate, _, growth, by_hand = answers("2d_poisson_2d")
    assert (rate, growth) == (1 / 2 + (2 * 3 - 1) / 4, 4 ** (3 / 2))
    psi = np.polynomial.Polynomial([0, 1, -1])
    assert by_hand == pytest.approx(psi.integ()(1) ** 2 / (2 * (psi.deriv() ** 2).integ()(1) * (psi**2).integ()(1)))

    says("2d_poisson_2d", "4 × 4 cells have 49 unknowns", "over 50 times larger", "the factor is 6", "$n^{-5/4}$")
    factors = []
    for story in dome, told(Square.scenes()[1].settings):
        ours, _, elements, theorem, _ = story.curves()
        assert elements.n[-1] == ours.n[-1] == (2 * 4 - 1) ** 2
        factors.append(elements.values[-1] / ours.values[-1])
        assert np.diff(np.log(theorem.values)) / np.diff(np.log(theorem.n)) == pytest.approx(-5 / 4)
    assert (factors[0] > 50, round(factors[1])) == (True, 6)
    says("2d_poisson_2d", r"$16\,(2/(|\omega_1| + |\omega_2|))^k$")
    step, (x, y) = dome.trace[49], np.random.default_rng(0).random((2, 50))
    omega, b = (np.array(part) for part in zip(*step.parameters, strict=True))
    neurons = np.maximum(np.column_stack([x, y]) @ omega.T + b, 0) ** 2 * 16 * (2 / abs(omega).sum(axis=1)) ** 2
    assert_allclose(x * (1 - x) * y * (1 - y) * (neurons @ step.coefficients), step.u(x, y), atol=1e-5)
    assert predicted("2d_poisson_2d") == ["A slower one"]
