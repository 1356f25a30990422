"""Stories as generators, the places of their atoms, their narration, and changes of settings."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import oga_widgets as ow
from oga_widgets import widgets as w
from oga_widgets.player.controls import Whole
from oga_widgets.player.settings import Dependent, SettingError, Settings
from oga_widgets.player.story import At, Story
from oga_widgets.plots.decay import Curve
from oga_widgets.plots.layout import Layout, arrange
from oga_widgets.plots.moment import CHOOSE, PROJECT, RESIDUAL, SCORE, Moment
from oga_widgets.plots.places import places, strides
from oga_widgets.widgets.demos.given import Given
from oga_widgets.widgets.demos.yours import Yours

from .course import KINDS, told
from .test_traces import MAKERS, made
from .verdicts.reading import quotes, said


class Listed(Story):
    """It yields what it is given, and raises what is an exception."""

    layout = Layout(("only",), ratios=(1,), height=200)

    def unfold(self, *results, ending=None):
        for result in results:
            if isinstance(result, BaseException):
                raise result
            yield result
        return ending

    def panels(self, axes):
        yield lambda moment: axes["only"].set_title(self.caption(moment))

    def caption(self, moment):
        return str(self.states[moment.n])


def test_a_story_works_from_one_yield_to_the_next():
    story = Listed(None, "a", None, "b", At(7, "c"), ending="Done.")
    seen = [(list(story.marks), story.ending)]
    for _ in range(5):
        story.work()
        seen.append((list(story.marks), story.ending))
    assert seen == [([0], None), ([0], None), ([0, 1], None), ([0, 1, 7], None), *[([0, 1, 7], "Done.")] * 2]
    assert story.states == ["a", "b", "c"]


def test_a_story_needs_one_state_and_no_curves_ending_or_picking():
    story = Listed(np.zeros(2)).finish()
    assert (story.marks, story.ending, story.curves(), story.table(), story.picking) == ([0], "", [], [], None)
    axes = arrange(Figure(), story.layout)
    for update in list(story.draw(axes, others=told(w.Plane()).curves())):
        update(Moment(0))
    assert [text.get_text() for text in axes["only"].texts] == ["[0. 0.]"]
    with pytest.raises(ValueError, match="at least one state"):
        Listed(None)


@pytest.mark.parametrize(("error", "again"), [(ValueError("too big"), "too big"), (KeyboardInterrupt(), "interrupted")])
def test_a_story_that_has_failed_says_so_again_and_keeps_its_states(error, again):
    story = Listed("a", "b", error, "c")
    with pytest.raises(type(error)):
        story.finish()
    for _ in range(2):
        with pytest.raises(ValueError, match=again):
            story.work()
    assert (story.states, story.ending) == (["a", "b"], None)


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_story_has_only_its_first_state(kind):
    story = kind().story()
    assert (story.marks, story.ending) == ([0], None)
    assert said(story, 0)
    assert (type(story).work, type(story).finish, type(story).draw) == (Story.work, Story.finish, Story.draw)
    assert {phase.panel for phase in story.phases} <= set(story.layout.cells())
    assert not [phase for phase in story.phases if "#" in phase.formula or "var(--oga-" not in phase.formula]


def test_other_runs_are_drawn_beside_a_story():
    story = told(w.Plane())
    axes = arrange(Figure(), story.layout)
    list(story.draw(axes, [Curve("", np.array([0.25, 0.75]), {}, guide=True)]))
    assert [0.25, 0.75] in [list(line.get_ydata()) for line in axes["decay"].lines]


def test_a_run_without_a_step_has_no_finite_elements_beside_it():
    assert told(w.Square(f="0", k=1)).ending == "Stopped after 0 steps: the residual is zero, to round-off."


def test_columns_stand_at_their_true_scores():
    A, y, _ = ow.planted()
    story = told(w.Matrix())
    earlier = A[:, story.trace[3].support]
    scores = A.T @ (y - earlier @ np.linalg.lstsq(earlier, y)[0])
    assert_allclose(story.picking.places(4), [np.arange(200), scores], atol=1e-13)
    assert story.picking.start(4) == abs(scores).argmax()
    quotes(story.picking.label(4, 9), 9, scores[9])


@pytest.mark.parametrize("name", MAKERS)
def test_every_atom_of_a_given_trace_has_one_place_and_cannot_be_picked(name):
    trace = made(name)
    settings = Given(trace=trace)
    story = settings.story().finish()
    n = story.marks[-1]
    x, y = story.picking.places(n)
    has_a_constant = name in ("constant", "constant in 2D")
    assert len(x) == len(y) == len(trace[0].scores)
    assert np.isrealobj(y)
    assert np.flatnonzero(np.isnan(x + y)).tolist() == ([len(x) - 1] if has_a_constant else [])
    assert story.picking.label(n, len(x) - 1).startswith("a constant") == has_a_constant
    assert not story.picking.pickable
    with pytest.raises(ValueError, match="nothing to pick"):
        settings.pick(story, n, 0)


def test_only_a_score_panel_or_the_map_is_picked_in():
    picked = {kind for kind in KINDS if kind().story().picking}
    assert picked == {
        w.Plane,
        w.Matrix,
        w.Puzzle,
        w.Shortcut,
        w.Trial,
        w.Noisy,
        w.Own,
        w.Equation,
        w.Square,
        w.RecoveryMap,
        w.OmpLoop,
        w.OgaLoop,
        w.Sandbox,
    }
    assert not Yours(solver=lambda A, y, steps: A.T @ y).story().picking.pickable


def test_neurons_stand_over_their_bias_and_the_keys_move_as_drawn():
    trace = made("formula")
    x, y = places(trace, 3)
    across, up = strides(trace)
    omega, b = trace[3].parameters[-1]
    atom = trace[3].atom
    assert (x[atom], y[atom]) == (pytest.approx(b), trace[2].scores[atom])
    assert x[across] > x[0]
    assert trace[0].dictionary.parameters((atom + up) % len(x)) == pytest.approx((-omega, b))


def test_ridges_lie_at_their_angle_and_the_keys_move_as_drawn():
    trace = made("rectangle")
    x, y = places(trace, 1)
    across, up = strides(trace)
    for atom in np.random.default_rng(0).choice(len(x), 20):
        omega, _ = trace[0].dictionary.parameters(atom)
        assert_allclose(
            omega / np.hypot(*omega), [np.cos(np.radians(x[atom])), np.sin(np.radians(x[atom]))], atol=1e-12
        )
    assert (x[across] > x[0], y[across], x[up], y[up]) == (True, y[0], x[0], y[0] + 1)


@pytest.mark.parametrize("seed", range(12))
def test_the_narration_holds_for_any_rule_with_and_without_a_refit(seed):
    random = np.random.default_rng(seed)
    A = random.standard_normal((12, 5))
    y = random.standard_normal(12)
    if seed % 4 == 3:
        A = A + 1j * random.standard_normal(A.shape)
    A /= np.linalg.norm(A, axis=0)
    rule = ["largest", "gain", lambda scores: np.argsort(abs(scores))[-2]][seed % 3]
    refit = seed < 6 or rule == "gain"
    story = Given(trace=ow.omp(A, y, 4 if refit else 8, rule=rule, refit=refit)).story().finish()
    as_told = abs if np.iscomplexobj(A) else np.real
    for before, step in pairwise(story.trace):
        old, new = (y - A @ state.beta for state in (before, step))
        scores = A.conj().T @ old
        earlier = [abs(scores[list(before.support)]).max()] if before.n else []
        rival = abs(np.delete(scores, step.atom)).max()
        quotes(said(story, step.n, SCORE), as_told(scores).min(), as_told(scores).max(), *earlier)
        quotes(said(story, step.n, CHOOSE), step.atom, as_told(scores[step.atom]), rival)
        assert ("is larger" in said(story, step.n, CHOOSE)) == (rival > abs(scores[step.atom]))
        quotes(said(story, step.n, PROJECT), as_told(step.coefficients[-1]))
        assert ("most changed" in said(story, step.n, PROJECT)) == (refit and before.n > 0)
        quotes(said(story, step.n, RESIDUAL), np.linalg.norm(old), np.linalg.norm(new))
        words = " ".join(said(story, step.n, phase) for phase in (None, SCORE, CHOOSE, PROJECT, RESIDUAL))
        assert not [claim for claim in ("orthogonal", "refit", "your pick", "Only size") if claim in words]


def test_picks_outlast_a_change_of_steps_alone():
    settings = w.Equation(steps=8, picks=(5, 6, 7))
    assert settings.changed() == settings.changed(k=2, steps=8.0) == settings
    assert settings.changed(steps=20, k=2) == w.Equation(steps=20, picks=(5, 6, 7))
    assert settings.changed(steps=2.0) == w.Equation(steps=2, picks=(5, 6))
    assert settings.changed(steps=20, k=3) == w.Equation(steps=20, k=3)
    assert settings.changed(k=3, picks=[1]) == w.Equation(steps=8, k=3, picks=(1,))
    assert w.Matrix(picks=[3]).changed(seed=1) == w.Matrix(seed=1)
    with pytest.raises(SettingError, match="from 1 to 256"):
        settings.changed(steps=0)


def test_a_control_can_be_checked_among_the_other_settings():
    class AboveLow(Whole, Dependent):
        def check_among(self, value, settings):
            return Whole(self.label, settings.low, self.high).check(value)

    @dataclass(frozen=True, kw_only=True)
    class Range(Settings):
        low: Annotated[int, Whole("From", 0, 9)] = 0
        high: Annotated[int, AboveLow("To", 0, 9)] = 5

        def story(self):
            return Listed(*range(self.low, self.high + 1))

    assert Range(low=4.0).story().finish().states == [4, 5]
    with pytest.raises(SettingError, match="from 6 to 9") as refusal:
        Range(low=6)
    assert refusal.value.name == "high"
