"""What each panel must show, by its name. Each check is given a Panel of reader.py, and what it is a picture of."""

from typing import Any, NamedTuple

import numpy as np
import pytest
from numpy import pi
from numpy.linalg import norm
from numpy.testing import assert_allclose
from scipy.spatial import KDTree

import oga_widgets as ow
from oga_widgets import widgets as w
from oga_widgets.player.drawing import Drawing
from oga_widgets.plots.learning import tiles
from oga_widgets.plots.moment import CHOOSE, PROJECT, RESIDUAL, SCORE, Moment
from oga_widgets.plots.style import ATOM, FAINT, FIT, INK, LEFTOVER, MUTED, RIVAL, SCORES, SERIES, TARGET
from oga_widgets.poisson import IntervalStep, RectangleStep
from oga_widgets.poisson.formula import Formula
from oga_widgets.poisson.interval.elements import adaptive_elements
from oga_widgets.poisson.interval.neurons import Neurons
from oga_widgets.poisson.rectangle.ridges import DIRECTIONS, KINKS, OFFSETS
from oga_widgets.sparse import SparseStep
from oga_widgets.sparse.basis_pursuit import rows_for_even_odds
from oga_widgets.sparse.shortcut import unscaled

from .reader import Scale, tick_value
from .verdicts import cube, sound, training
from .verdicts.pursuit import arrows, least_l1
from .verdicts.reading import numbers, quotes

RIDGES = DIRECTIONS * OFFSETS
THINNED = 1.6  # pixels by which a line with more points than pixels may stray


class Shown(NamedTuple):
    settings: Any
    story: Any
    moment: Moment

    def after(self, phase):
        """The last step that has been through this phase. A run that has stopped stays at its end."""
        n, now = self.moment
        done = n if now is None or now >= phase else n - 1
        return self.story.trace[min(done, len(self.story.trace) - 1)]

    def has(self, phase):
        return 0 < self.moment.n == self.after(phase).n

    def before(self, step):
        return self.story.trace[max(step.n - 1, 0)]


def check(panels, settings, story, moment):
    for name, panel in panels.items():
        CHECKS[name](panel, Shown(settings, story, moment))


def real(values):
    return abs(values) if np.iscomplexobj(values) else values


def counted(values):
    return np.arange(len(values)), values


def across(step):
    """Enough points to draw any function of the run."""
    ends = np.union1d(step.problem.domain, step.kinks)
    return np.union1d(np.linspace(*step.problem.domain, 1501), np.linspace(ends[:-1], ends[1:], 25))


def has_entries(panel, colour, values, pale=False):
    panel.has_bars(colour, *counted(values), pale=pale, within=THINNED if len(values) > 256 else 0.5)


def has_shades(panel, function):
    """To one shade, and to what a tenth of a pixel changes: places in a frame are rounded to that."""
    x, y, values, step = panel.shades()
    true = function(x, y)
    cell = np.diff(panel.bitmaps[-1].x[0]).mean()
    assert (abs(values - true) <= step + 0.1 / cell * np.hypot(*np.gradient(true))).all(), "the shades are false"
    return x, y


def has_map(panel, step, function):
    """The map fills the rectangle, whose sides have one scale."""
    (left, right), (bottom, top) = step.problem.domain
    x, y = has_shades(panel, lambda x, y: function(x.clip(left, right), y.clip(bottom, top)))
    assert_allclose([x.min(), x.max(), y.min(), y.max()], [left, right, bottom, top], atol=0.02)
    assert_allclose(np.diff(panel.pixels([0, 1], [1, 0]), axis=0).std(), 0, atol=0.2)


def scores(panel, shown):
    step = shown.after(SCORE)
    before = shown.before(step)
    values = real(before.scores) if step.n else np.zeros(len(before.scores))
    atoms = before.dictionary
    x, y = counted(values)
    if isinstance(before, RectangleStep):
        x, y = 360 / DIRECTIONS * (x // OFFSETS), (x % OFFSETS + 1) / (KINKS + 1)
        x[RIDGES:] = np.nan
        assert_allclose(2 * y[:KINKS] - 1, atoms.lines[:KINKS, 2], atol=1e-12)  # y is the share that is on
        if step.n:
            ridges = KDTree(np.column_stack([x, y])[:RIDGES])
            has_shades(panel, lambda x, y: values[ridges.query(np.stack([x, y], axis=-1))[1]])
        assert bool(panel.bitmaps) == bool(step.n)
    elif isinstance(atoms, Neurons):
        shift = [numbers(text)[0] for text in panel.texts if text.startswith("b + ω")]
        x = np.where(atoms.omega == 0, np.nan, atoms.bias + atoms.omega * sum(shift))
        at_corners = atoms.powers < atoms.k
        for omega in (1, -1) if step.n else ():
            own = (atoms.omega == omega) & ~at_corners
            panel.has_line(SCORES, x[own], y[own], within=THINNED)
        if step.n and at_corners.any():
            panel.has_markers(SCORES, x[at_corners], y[at_corners])
    else:
        has_entries(panel, SCORES, y)
    for colour, marked in (ATOM, [step.atom] if shown.has(CHOOSE) else []), (FIT, before.support):
        placed = [atom for atom in marked if np.isfinite(x[atom])]
        panel.has_markers(colour, x[placed], y[placed])


def is_atom(panel, start, atom):
    """As the chosen atom, or as a portrait."""
    atoms = start.dictionary
    if isinstance(start, SparseStep):
        has_entries(panel, ATOM, atoms.vector(atom))
    elif isinstance(start, RectangleStep):
        has_map(panel, start, lambda x, y: atoms.field([atom], np.ones(1), *atoms.rectangle.inside(x, y)).value)
    else:
        xi = np.union1d(np.linspace(0, pi, 1501), atoms.kinks([atom]))
        panel.has_line(ATOM, start.interval.physical(xi), atoms.function([atom], np.ones(1))(xi))


def atom(panel, shown):
    if shown.has(CHOOSE):
        is_atom(panel, shown.story.trace[0], shown.after(CHOOSE).atom)
    else:
        assert "not chosen yet" in panel.texts
        assert not panel.bitmaps
        assert all(np.nanstd(line.points[:, 1]) < 0.1 for line in panel.lines_in(ATOM))


def fit(panel, shown):
    step = shown.after(PROJECT)
    if isinstance(step, RectangleStep):
        has_map(panel, step, step.u)
    elif isinstance(step, IntervalStep):
        x = across(step)
        panel.has_line(FAINT, x, step.problem.u(x))
        panel.has_line(FIT, x, step.u(x))
        kinks = [panel.values(markers)[0] for markers in panel.markers_in(TARGET)]
        weights = list(step.problem.point_loads) if isinstance(shown.settings, w.Sandbox) else []
        if isinstance(step.dictionary, Neurons):
            assert_allclose(np.concatenate([[], *kinks]), [*step.kinks, *weights], atol=np.ptp(x) / 1000)
    elif not isinstance(step, SparseStep):
        waiting = len(shown.story.trace) - 1 - step.n
        panel.has_bars(FIT, 1 + np.arange(step.n + waiting), np.pad(step.coefficients, (0, waiting)))
    elif isinstance(shown.settings, w.Puzzle | w.Own):
        y = shown.story.trace[0].residual
        panel.has_line(FAINT, *counted(y), within=THINNED)
        panel.has_line(FIT, *counted(y - step.residual), within=THINNED)
    elif isinstance(shown.settings, w.Plane):
        panel.has_bars(FIT, *counted(step.beta))
    else:
        support = list(step.support)
        panel.has_markers(FIT, support, real(step.beta[support]))
        newest = support[-1:] if shown.has(PROJECT) else []
        panel.has_markers(ATOM, newest, real(step.beta[newest]))
        if isinstance(shown.settings, w.Matrix):
            given = shown.settings
            truth = ow.planted(given.rows, given.columns, given.sparsity, given.noise, given.seed).beta
            panel.has_markers(TARGET, np.flatnonzero(truth), truth[truth != 0])


def residual(panel, shown):
    step = shown.after(RESIDUAL)
    if isinstance(step, RectangleStep):
        has_map(panel, step, lambda x, y: step.problem.u(x, y) - step.u(x, y))
        return
    for drawn, pale in [(step, False), (shown.before(step), True)][: 1 + (step.n > 0)]:
        if isinstance(step, IntervalStep):
            x = across(step)
            panel.has_line(LEFTOVER, x, step.problem.u(x) - drawn.u(x), pale=pale, within=THINNED)
        else:
            has_entries(panel, LEFTOVER, drawn.residual, pale=pale)


def has_curves(panel, curves, scale, n):
    panel.log = {"linear": "", "semilog": "y", "log": "xy"}[scale]
    for curve in (curve for curve in curves if curve.style.get("lw") != 0 and curve.shown_from <= n):
        seen = (curve.n >= (scale == "log")) & (curve.guide | (curve.n <= n))
        x, y = curve.n[seen], curve.values[seen]
        if curve.style.get("ls") == "":
            panel.has_markers(curve.style["color"], x, y)
            continue
        panel.has_line(curve.style["color"], x, y, pale=curve.style.get("alpha", 1) < 0.5)
        if len(x) and not curve.guide:
            panel.has_markers(curve.style["color"], x[-1:], y[-1:])


def decay(panel, shown):
    story = shown.story
    n, phase = shown.moment
    if story.decay.one_by_one:
        has_curves(panel, story.curves()[: n + 1], "log", np.inf)
    else:
        has_curves(panel, story.curves(), story.decay.scale, n if phase in (None, RESIDUAL) else n - 1)


def l2(panel, shown):
    panel.log = "xy"
    for trace, style in zip(shown.story.traces.values(), SERIES, strict=False):
        steps = trace[1 : shown.moment.n + 1]
        panel.has_line(style["color"], [step.n for step in steps], [step.errors.l2 for step in steps])


def history(panel, shown):
    steps = shown.story.trace[1 : shown.after(PROJECT).n + 1]
    followed = shown.after(PROJECT).support[:8]
    points = [(step.n, step.beta[j]) for step in steps for j in followed if j in step.support]
    if len(shown.story.trace) <= 25:
        panel.has_markers(FIT, *np.reshape(points, (-1, 2)).T)
    firsts = [(step.n, step.beta[step.atom]) for step in steps[:8]]
    panel.has_markers(ATOM, *np.reshape(firsts, (-1, 2)).T)


def lengths(panel, shown):
    step = shown.after(CHOOSE)
    A = unscaled(10 if shown.settings.lengths == "unequal" else 1, shown.settings.seed)[0]
    panel.has_markers(FAINT, *counted(norm(A, axis=0)))
    panel.has_markers(ATOM, step.support, norm(A, axis=0)[list(step.support)])


def load(panel, shown):
    f = shown.settings.f
    shares = np.linspace(0, 1, len(f.heights)) if isinstance(f, Drawing) else np.linspace(1 / 4000, 1 - 1 / 4000, 4000)
    x = np.interp(shares, [0, 1], shown.story.trace[0].problem.domain)
    panel.has_line(TARGET, x, f.heights if isinstance(f, Drawing) else Formula(f, "x")(x), within=THINNED)


def kinks(panel, shown):
    counts, edges = np.histogram(shown.after(RESIDUAL).kinks, 32, (0, pi))
    panel.has_line(ATOM, edges.repeat(2), np.pad(counts.repeat(2), 1))
    panel.has_line(MUTED, [0, pi], [counts.mean()] * 2)
    settings, n = shown.settings, shown.moment.n
    inner = adaptive_elements(ow.Poisson(settings.f), n, settings.k).edges[1:-1] if n >= 4 else []
    panel.has_line(LEFTOVER, edges.repeat(2), np.pad(np.histogram(inner, edges)[0].repeat(2), 1))


def energy(panel, shown):
    """The axis is logarithmic on either side of zero, and each side is read by its own ticks."""
    ticks = [(tick_value(label), pixel) for label, pixel in panel.ticks["y"]]
    sides = {sign: Scale([(abs(v), p) for v, p in ticks if v * sign > 0], log=True) for sign in (1, -1)}
    steps = shown.story.trace[: shown.moment.n + 1]
    above = {FIT: [step.energy + pi / 4 for step in steps], TARGET: [step.errors.energy**2 / 2 for step in steps]}
    for colour, values in above.items():
        (line,) = panel.lines_in(colour)
        assert_allclose(panel.scale("x").value(line.points[:, 0]), range(len(steps)), atol=0.01)
        for value, pixel in zip(values, line.points[:, 1], strict=True):
            if abs(value) > 1e-6:
                assert abs(sides[np.sign(value)].pixel(abs(value)) - pixel) < 0.5
            else:
                assert sides[1].pixel(1e-6) - 0.5 < pixel < sides[-1].pixel(1e-6) + 0.5


def condition(panel, shown):
    panel.log = "xy"
    steps = [step for step in shown.story.trace[1 : shown.moment.n + 1] if step.n in shown.story.marks]
    steps += [shown.after(RESIDUAL)] if shown.moment.n else []
    colour = shown.story.curves()[0].style["color"]
    panel.has_line(colour, [step.n for step in steps], [min(step.condition, 1e26) for step in steps])
    panel.has_line(MUTED, [1, shown.story.marks[-1]], [2.0**52] * 2)


def cost(panel, shown):
    panel.log = "xy"
    slots = len(shown.story.trace[0].residual)
    laws = {"Gram solve": (1 / 3, 3), "Cholesky": (1.5, 2), "Gram–Schmidt": (4 * slots, 1)}
    for curve in shown.story.curves():
        factor, power = laws[curve.label]
        n = np.arange(1, min(shown.moment.n + 1, len(shown.story.traces[curve.label])))
        panel.has_line(curve.style["color"], n, factor * n**power)


def ranking(panel, shown):
    panel.log = "x"
    tried = shown.story.states[: shown.moment.n + 1]
    bars = [*panel.lines_in(TARGET), *panel.lines_in(FIT)]
    for bar, (name, errors, _) in zip(bars, tried, strict=True):
        assert panel.scale("x").value(bar.points[-1, 0]) == pytest.approx(errors[-1], rel=0.01)
        (label,) = (text for text in panel.texts if text.startswith(name))
        quotes(label, errors[-1], digits=2)


def recovery_map(panel, shown):
    filled = shown.story.states[shown.story.marks.index(shown.moment.n)]
    x, y, shares, step = panel.shades({"none": 0, "all": 1})
    known = len(filled.bounds)
    assert_allclose([x[0], y[:, 0]], [16 * np.arange(1, 17), 2 * np.arange(1, 17)], atol=0.1)
    assert_allclose(shares[:, :known].T, filled.results.mean(axis=2), atol=step)
    assert not panel.bitmaps[-1].rgba[:, known:, 3].any()
    published = [point for point in [(49, 4), (182, 20)] if point[0] <= shown.moment.n]
    sparsities = [sparsity for sparsity in range(2, 33, 2) if rows_for_even_odds(sparsity, 256) <= shown.moment.n]
    panel.has_line(INK, [rows_for_even_odds(sparsity, 256) for sparsity in sparsities], sparsities)
    assert (len(panel.markers_in(INK)) > 0) == bool(published), "a published point waits for its rows"
    panel.has_line(ATOM, np.arange(8, 16 * known + 9, 16).repeat(2)[1:-1], np.repeat(filled.bounds, 2))


def rival(panel, shown):
    A, y, truth = shown.settings.problem()
    beta = least_l1(A, y).round(6)
    panel.has_markers(RIVAL, np.flatnonzero(beta), beta[beta != 0])
    panel.has_markers(TARGET, np.flatnonzero(truth), truth[truth != 0])


def clock(panel, shown):
    panel.log = "xy"
    for curve in shown.story.curves():
        seconds = {n: time for n, time in shown.story.seconds.get(curve.label, {}).items() if n <= shown.moment.n}
        errors = [curve.values[curve.n <= n][-1] for n in seconds]
        panel.has_line(curve.style["color"], [1000 * time for time in seconds.values()], errors)


def distances(panel, shown):
    panel.log = "y"
    atoms, gaps = counted(shown.story.distances[shown.moment.n].clip(1e-6))
    for colour, which in (FIT, gaps < 0.01), (ATOM, gaps >= 0.01):
        panel.has_markers(colour, atoms[which], gaps[which])


def error(panel, shown):
    panel.has_line(LEFTOVER, *counted([state.error for state in shown.story.states[: shown.moment.n + 1]]))


def grey(picture):
    def check_grey(panel, shown):
        true = picture(shown.story, shown.moment.n)
        assert len(panel.bitmaps) == (true is not None)
        for rgba, x, y in panel.bitmaps:
            assert_allclose(rgba[y[:, 0].argsort()][:, x[0].argsort(), 0], true.clip(0, 255), atol=2.01)

    return check_grey


def stage(panel, unit):
    """Axes without ticks have a dot at the origin, and something else that gives the `unit`."""
    ((origin,),) = (markers.points for markers in panel.markers_in(FAINT))
    return lambda pixels: (pixels - origin) * [1, -1] / unit


def arrows_in(panel, colour):
    """The tail and the tip of each, in pixels. The fifth point of an arrow is its tip again."""
    lines = (line.points for line in panel.lines_in(colour) if "stroke-dasharray" not in line.style)
    return np.array([points[:2] for points in lines if len(points) == 6 and (points[1] == points[4]).all()])


def among_atoms(panel, start):
    """The atoms, of length 1, give the scale. Returns what reads pixels, once they and y have been checked."""
    atoms = arrows_in(panel, MUTED)
    read = stage(panel, norm(atoms[:, 1] - atoms[:, 0], axis=1).mean())
    assert_allclose(read(atoms[:, 1]), [start.dictionary.vector(j) for j in range(len(start.beta))], atol=0.01)
    assert_allclose(read(arrows_in(panel, TARGET)), [[(0, 0), start.residual]], atol=0.01)
    return read


def plane(panel, shown):
    settings = shown.settings
    y = settings.length * arrows(settings.direction)[:, 0]
    A = arrows(*settings.angles[: settings.atoms])
    read = among_atoms(panel, shown.story.trace[0])
    r = y - A @ shown.after(RESIDUAL).beta
    tail = 0 * y if shown.moment.phase in (SCORE, CHOOSE) else y - r
    chosen = A[:, shown.after(CHOOSE).atom] if shown.has(CHOOSE) else 0 * y
    true = {FIT: (0 * y, A @ shown.after(PROJECT).beta), LEFTOVER: (tail, tail + r), ATOM: (0 * y, chosen)}
    for colour, ends in true.items():
        assert_allclose(read(arrows_in(panel, colour)), [ends], atol=0.01)
    if shown.moment.n <= 1:
        (shadows,) = panel.lines_in(SCORES, pale=True)
        assert_allclose(read(shadows.points[1::3]), (A * (y @ A)).T, atol=0.01)


def path(refit):
    def check_path(panel, shown):
        read = among_atoms(panel, shown.story.trace[0])
        y = shown.story.trace[0].residual
        trace = ow.omp(arrows(0, shown.settings.angle), y, 24, refit=refit)
        way = np.array([y - step.residual for step in trace[: shown.moment.n + 1]])
        (drawn,) = panel.markers_in(shown.story.curves()[refit].style["color"])  # as in the key to the errors
        assert_allclose(read(drawn.points)[: len(way)], way, atol=0.01)
        assert_allclose(read(drawn.points)[-1], way[-1], atol=0.01)
        assert_allclose(read(arrows_in(panel, LEFTOVER)), [[way[-1], y]], atol=0.01)

    return check_path


def cloud(panel, shown):
    points = shown.story.points
    _, dictionary, codes = shown.story.states[shown.moment.n]
    reach = norm(points, axis=0).max()
    lines = [(panel.lines_in(style["color"])[0].points) for style in SERIES[: len(codes)]]
    read = stage(panel, norm(lines[0][1] - lines[0][0]) / 2 / reach)
    for j, style in enumerate(SERIES[: len(codes)]):
        assert_allclose(read(lines[j][1]), reach * dictionary[:, j], atol=0.01)
        own = [read(markers.points) for markers in panel.markers_in(style["color"])]
        assert_allclose(np.reshape(own, (-1, 2)), points.T[codes[j] != 0], atol=0.01)


def has_surface(panel, colour, width, function):
    """The floor's outline gives the view of x and y, and the ruler that of heights. Returns what draws on the floor."""
    origin, right, _, back, _ = next(line.points for line in panel.lines_in(MUTED) if len(line.points) == 5)
    to_pixels = np.array([(right - origin) / width, back - origin])
    ticks = [(tick_value(words.text), words.y) for words in panel.words if words.anchor == "end"]
    ruler, foot = Scale(ticks, log=False), panel.lines_in(FAINT)[0].points[0, 1]
    x, y = (grid.ravel() for grid in np.meshgrid(np.linspace(0, width, 17), np.linspace(0, 1, 17)))
    true = origin + np.column_stack([x, y]) @ to_pixels + np.outer(ruler.pixel(function(x, y)) - foot, [0, 1])
    drawn = np.concatenate([line.points for line in panel.lines_in(colour) if len(line.points) > 17])
    assert KDTree(drawn).query(true)[0].max() < 0.8
    assert KDTree(true).query(drawn)[0].max() < 0.8
    return lambda points: origin + points @ to_pixels


def membrane(panel, shown):
    step = shown.after(PROJECT)
    on_the_floor = has_surface(panel, FIT, shown.settings.width, step.u)
    newest = step.kinks[len(shown.before(step).kinks) :].reshape(-1, 2)
    drawn = [line.points for line in panel.lines_in(ATOM)]
    assert_allclose(np.reshape(drawn, (-1, 2))[:2], on_the_floor(newest), atol=0.3)


def zoom_note(panel):
    """The factor by which the note says that the scale has grown."""
    notes = [text for text in panel.texts if text.startswith("zoomed")]
    return np.prod([numbers(note)[0] ** (1 if note.startswith("zoomed in ×") else -1) for note in notes])


CHECKS = {
    check.__name__: check
    for check in (scores, atom, fit, residual, decay, l2, history, lengths, load, kinks, energy, condition, cost)
} | {
    "ranking": ranking,
    "map": recovery_map,
    "distances": distances,
    "error": error,
    "noisy": grey(lambda story, n: story.noisy),
    "fixed": grey(lambda story, n: story.fixed if n else None),
    "learned": grey(lambda story, n: story.states[n].image),
    "atoms": grey(lambda story, n: tiles(story.states[n].dictionary)),
    "plane": plane,
    "pure": path(refit=False),
    "orthogonal": path(refit=True),
    "cloud": cloud,
    "membrane": membrane,
    "rival": rival,
    "clock": clock,
    "whole": grey(lambda story, n: story.whole),
    "kept": grey(lambda story, n: story.whole * story.is_known),
    "rebuilt": grey(lambda story, n: story.state_at(n)),
    "joined": grey(lambda story, n: story.joined if n else None),
    "values": lambda panel, shown: has_curves(panel, shown.story.measured("l2"), "log", shown.moment.n),
    **sound.PANELS,
    **training.PANELS,
    **cube.PANELS,
}
