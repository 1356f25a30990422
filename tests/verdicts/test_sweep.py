"""Every run, over its scenes and seeded draws from its own controls."""

from dataclasses import replace
from zlib import crc32

import numpy as np
import pytest

from oga_widgets import widgets as w
from oga_widgets.player.controls import Choice, Dragged, DraggedTuple, Slider, Typed, Whole
from oga_widgets.player.drawing import Drawable, Drawing

from ..course import RUNS
from . import cube, interval, ksvd, pursuit, sandbox, sound, square, training
from .reading import said

# For each demonstration: its check, and the least number of draws. Every option of every menu is drawn.
CHECKS = {
    w.Plane: (pursuit.plane, 24),
    w.OmpLoop: (pursuit.omp_loop, 4),
    w.Matrix: (pursuit.matrix, 24),
    w.Puzzle: (pursuit.puzzle, 6),
    w.Zigzag: (pursuit.zigzag, 1),
    w.Shortcut: (pursuit.shortcut, 16),
    w.RecoveryMap: (pursuit.recovery_map, 1),
    w.Trial: (pursuit.trial, 40),
    w.Noisy: (pursuit.noisy, 1),
    w.Own: (pursuit.own, 6),
    w.Cloud: (ksvd.cloud, 32),
    w.Hidden: (ksvd.hidden, 1),
    w.Photograph: (ksvd.photograph, 1),
    w.Chord: (sound.chord, 8),
    w.Tune: (sound.tune, 1),
    w.MissingPixels: (sound.missing_pixels, 1),
    w.OgaLoop: (interval.oga_loop, 1),
    w.Equation: (interval.equation, 30),
    w.Rates: (interval.rates, 1),
    w.Rivals: (interval.rivals, 1),
    w.Hypotheses: (interval.hypotheses, 8),
    w.Slots: (interval.slots, 1),
    w.Coarse: (interval.coarse, 24),
    w.Penalty: (interval.penalty, 1),
    w.Projections: (interval.projections, 1),
    w.Limits: (interval.limits, 20),
    w.Square: (square.square, 1),
    w.Race: (training.race, 1),
    w.Widths: (training.widths, 0),
    w.Cube: (cube.cube, 1),
    w.Sandbox: (sandbox.sandbox, 24),
}
LOADS = "0", "1", "x^2", "(x>1)"
PARALLEL = (30, 30, 30, 30, 30), (30, 210, 30, 100, 280), (30, 31, 209, 30, 32), (0, 359, 180, 181, 1)
PICKED = w.Plane, w.Matrix, w.Puzzle, w.Shortcut, w.Trial, w.Noisy, w.Own, w.Equation


def values(control, default, count, random):
    """All that a control offers; or, if that is too much, its ends and some values between."""
    if isinstance(control, Choice):
        return list(control.options)
    if isinstance(control, Typed):
        formulas = list(dict.fromkeys([default, *(text for _, text in control.examples), *LOADS]))
        return formulas + drawings(random) if isinstance(control, Drawable) else formulas
    if isinstance(control, DraggedTuple):
        anywhere = random.integers(control.low, control.high, (count // 2, control.count))
        return [default, *(case for case in PARALLEL if len(case) == control.count), *map(tuple, anywhere.tolist())]
    if isinstance(control, Dragged):
        return [control.low, control.high, *random.uniform(control.low, control.high, count).round(2).tolist()]
    if isinstance(control, Slider):
        stops = np.arange(control.low, control.high + control.step / 2, control.step).round(9).tolist()
        return stops if len(stops) <= 20 else [stops[0], stops[-1], *random.choice(stops, count).tolist()]
    if isinstance(control, Whole):
        between = np.exp(random.uniform(np.log(control.low + 1), np.log(control.high + 1), count)) - 1
        return [control.low, control.high, *(round(value) for value in between)]
    return [default]


def drawings(random):
    """A scribble, a wavy line, one tap, and a line along the axis."""
    heights = random.uniform(-2, 2, 65), random.normal(0, 0.2, 65).cumsum(), np.eye(65)[20], np.zeros(65)
    return [Drawing(5.0, tuple(row.clip(-5, 5).round(2).tolist())) for row in heights]


def draws(kind, least):
    random = np.random.default_rng(crc32(kind.__name__.encode()))
    menus = {name: values(c, getattr(kind(), name), least, random) for name, c in kind.controls().items()}
    if kind is w.Sandbox:
        menus |= sandbox.MENUS
    count = max([least, *map(len, menus.values())])
    orders = {name: random.permutation(count) for name in menus}
    return [{name: menu[orders[name][i] % len(menu)] for name, menu in menus.items()} for i in range(count)]


def cases():
    for kind, (_, least) in CHECKS.items():
        scenes = [{name: getattr(scene.settings, name) for name in kind.controls()} for scene in kind.scenes()]
        named = {",".join(map(str, chosen.values())): chosen for chosen in [*scenes, *draws(kind, least)]}
        yield from (pytest.param(kind, chosen, id=f"{kind.__name__}({name[:70]})") for name, chosen in named.items())


def test_every_demonstration_is_swept():
    assert set(RUNS) == set(CHECKS)


@pytest.mark.parametrize(("kind", "chosen"), list(cases()))
def test_what_is_said_is_true(kind, chosen):
    if cause := pursuit.refusal(kind, chosen):
        with pytest.raises(ValueError, match=cause):
            kind(**chosen).story()
        return
    settings = kind(**chosen)
    story = check(settings)
    if kind in PICKED and 0 < story.marks[-1] <= 40:
        n = min(2, story.marks[-1])
        sizes = abs(story.trace[n - 1].scores)
        pick = np.random.default_rng(0).choice(np.flatnonzero(sizes > sizes.max() / 10))
        check(replace(settings, picks=(*story.trace[n - 1].support, int(pick))))


def check(settings):
    story = settings.story().finish()
    words = " ".join([story.ending, said(story, 0), said(story, story.marks[-1])])
    assert not [slip for slip in ("nan", "undefined", " None", " 1 steps", " 1 points", " .") if slip in words]
    CHECKS[type(settings)][0](settings, story)
    return story
