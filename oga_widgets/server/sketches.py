"""The moving pictures of the start page. Each is a small real run, drawn without axes, and needs no kernel."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Array
from ..numerics.descent import adam
from ..poisson import Poisson, deep_ritz, oga
from ..sparse import ensemble, ksvd, omp, planted
from ..sparse.recovery import successes
from ..sparse.sounds import at_random, chord
from ..sparse.tones import Tones, start_rebuilding

WIDTH, HEIGHT, MARGIN = 300, 160, 12
SECONDS_A_STEP = 0.7
RESTS = 3  # steps for which the last picture stays
X = np.linspace(0, np.pi, 97)


class Stroke(NamedTuple):
    """`frames[step, line, point]` is an (x, y). A line of two equal points is a dot. The `colour` is the theme's."""

    frames: Array
    colour: str
    width: float


class Sketch(NamedTuple):
    strokes: Sequence[Stroke]
    equal_scales: bool = False


def curves(x: Array, heights: Sequence[Array]) -> Array:
    """One line in each frame."""
    return np.stack(np.broadcast_arrays(x, np.array(heights)), axis=-1)[:, None]


def growing(points: Array) -> Array:
    """A line that gains a point in each frame. Those to come wait at its end."""
    places = np.arange(len(points))
    return np.array([points[np.minimum(places, n)] for n in places])[:, None]


def rays(starts: Array, ends: Array) -> Array:
    return np.stack(np.broadcast_arrays(starts, ends), axis=-2)


def dots(points: Array) -> Array:
    return rays(points, points)[None]


def string(f: str, steps: int) -> Sketch:
    problem = Poisson(f)
    trace = oga(problem, k=1, steps=steps, cells=len(X) - 1)  # so that every kink is one of the points drawn
    fits = curves(X, [step.u(X) for step in trace])
    return Sketch([Stroke(curves(X, [problem.u(X)]), "faint", 8), Stroke(fits, "fit", 2.5)])


def weight() -> Sketch:
    x = np.linspace(0, 1, 41)
    places = x[[8, 14, 20, 26, 32]].tolist()
    problems = [Poisson(-4, (0, 1), point_loads={place: -10}) for place in places]
    strings = [oga(problem, steps=12, cells=40)[-1] for problem in problems]
    weights = np.array([[[place, string.u(place)]] for place, string in zip(places, strings, strict=True)])
    fits = curves(x, [string.u(x) for string in strings])
    return Sketch([Stroke(fits, "fit", 2.5), Stroke(rays(weights, weights), "target", 14)])


def coefficients() -> Sketch:
    A, y, truth = planted(30, 40, 5)
    columns = np.arange(len(truth))
    tops = curves(columns, [step.beta for step in omp(A, y)])[:, 0]
    true = np.column_stack([columns, truth])
    return Sketch([Stroke(dots(true), "faint", 6), Stroke(rays(tops * [1, 0], tops), "fit", 3)])


def zigzag() -> Sketch:
    A = np.array([[1, np.cos(0.6)], [0, np.sin(0.6)]])
    y = np.array([-1, 1.4])
    path = y - np.array([step.residual for step in omp(A, y, 12, refit=False)])
    atoms = rays(np.zeros(2), A.T)[None]
    return Sketch(
        [Stroke(atoms, "atom", 3), Stroke(dots(y[None]), "target", 9), Stroke(growing(path), "pink", 2)], True
    )


def success() -> Sketch:
    rows = np.arange(4, 65, 6)
    matrices = [ensemble("gaussian", m, 64) for m in rows.tolist()]
    strokes = []
    for sparsity, colour in (2, "fit"), (5, "atom"), (10, "target"):
        shares = [np.mean(successes(A, sparsity, 40, 0, True)) for A in matrices]
        strokes.append(Stroke(growing(np.column_stack([rows, shares])), colour, 2.5))
    return Sketch(strokes)


def cloud() -> Sketch:
    random = np.random.default_rng(0)
    angles = np.radians([5, 35, 150] * 25)
    points = np.array([np.cos(angles), np.sin(angles)]) * random.uniform(-2, 2, 75) + random.normal(0, 0.06, (2, 75))
    start = np.array([np.cos([0.9, 1.2, 2]), np.sin([0.9, 1.2, 2])])
    atoms = np.array([start.T, *(ksvd(points, start=start, sweeps=n).dictionary.T for n in range(1, 5))])
    atoms *= np.sign(atoms[..., 1:])  # an atom and its negative have the same line
    return Sketch([Stroke(dots(points.T), "muted", 4), Stroke(rays(-1.3 * atoms, 1.3 * atoms), "atom", 2.5)], True)


def rates() -> Sketch:
    marks = 1, 2, 4, 8, 16, 32
    strokes = []
    for k, colour in (1, "fit"), (2, "atom"), (3, "target"):
        trace = oga(Poisson(), k, 32, cells=256)
        errors = [trace[n].errors.h1 for n in marks]
        strokes.append(Stroke(growing(np.log(np.column_stack([marks, errors]))), colour, 2.5))
    return Sketch(strokes)


def cliffs() -> Sketch:
    trace = oga(Poisson(), k=1, steps=5, quadrature="midpoint", nodes=16, form="load")
    x = np.union1d(X, trace[-1].kinks)
    return Sketch([Stroke(curves(x, [np.sin(x)]), "faint", 8), Stroke(curves(x, [s.u(x) for s in trace]), "fit", 2.5)])


def membrane() -> Sketch:
    x, y = np.meshgrid(*2 * [np.linspace(0, 1, 13)])
    trace = oga(Poisson("2pi^2 sin(pi x) sin(pi y)", ((0, 1), (0, 1))), steps=4)
    seen = np.array([np.stack([x + 0.45 * y, 0.3 * y + 0.5 * step.u(x, y)], axis=-1) for step in trace])
    return Sketch([Stroke(np.concatenate([seen, seen.swapaxes(1, 2)], axis=1), "fit", 1)], True)


def sound() -> Sketch:
    original, instants, tones = chord(), at_random(400), Tones.steady()
    trace = start_rebuilding(tones, instants, original[instants], steps=9).finish()
    shown = np.arange(100)
    kept = instants[instants < len(shown)]
    return Sketch(
        [
            Stroke(curves(shown, [original[shown]]), "faint", 6),
            Stroke(curves(shown, [tones.sound(step.beta)[shown] for step in trace]), "fit", 2),
            Stroke(dots(np.column_stack([kept, original[kept]])), "target", 9),
        ]
    )


def training() -> Sketch:
    x = np.linspace(-1, 1, 61)
    start = deep_ritz.random_network(8, seed=0, weight=3)
    networks = [start, *adam(deep_ritz.energy_and_gradient, start, epochs=256, rate=0.03)]
    fits = [deep_ritz.evaluate(networks[epoch], x)[0] for epoch in (0, 4, 8, 16, 32, 48, 64, 96, 128, 256)]
    return Sketch([Stroke(curves(x, [deep_ritz.solution(x)[0]]), "faint", 8), Stroke(curves(x, fits), "atom", 2.5)])


SKETCHES: dict[str, Callable[[], Sketch]] = {
    "network": lambda: string("10sign(cos(3.2x))", 14),
    "string": lambda: string("10x sin(4x)", 10),
    "weight": weight,
} | {draw.__name__: draw for draw in (coefficients, zigzag, success, cloud, sound, rates, cliffs, membrane, training)}


@cache
def svg(name: str) -> str:
    """Nothing, for a name that is not known."""
    if name not in SKETCHES:
        return ""
    strokes, equal_scales = SKETCHES[name]()
    points = np.concatenate([stroke.frames.reshape(-1, 2) for stroke in strokes])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    size = np.array([WIDTH, HEIGHT])
    scales = (size - 2 * MARGIN) / np.ptp(points, axis=0)
    to_pixels = np.array([1, -1]) * (scales.min() if equal_scales else scales)
    paths = (_path(stroke._replace(frames=size / 2 + to_pixels * (stroke.frames - middle))) for stroke in strokes)
    return f'<svg class="oga-sketch" viewBox="0 0 {WIDTH} {HEIGHT}" aria-hidden="true">{"".join(paths)}</svg>'


def _path(stroke: Stroke) -> str:
    outlines = ["".join("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in line) for line in f) for f in stroke.frames]
    stops = outlines + RESTS * outlines[-1:]
    duration = SECONDS_A_STEP * len(stops)
    motion = f'<animate attributeName="d" dur="{duration:.1f}" repeatCount="indefinite" values="{";".join(stops)}"/>'
    style = f"stroke: var(--oga-{stroke.colour}); stroke-width: {stroke.width}"
    return f'<path d="{outlines[-1]}" style="{style}">{motion if len(outlines) > 1 else ""}</path>'
