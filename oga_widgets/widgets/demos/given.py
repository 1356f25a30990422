"""A trace that was made elsewhere, in the player. Its captions assume no rule and no projection."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from matplotlib.axes import Axes

from ...greedy import Trace
from ...player.greedy_story import GreedyStory, Telling
from ...player.narration import Narrator, Wording, ending
from ...player.settings import PRIVATE, Settings
from ...player.story import Decay, Story, Table
from ...plots.moment import Update
from ...plots.notation import count
from ...plots.rectangle import SHADES
from ...plots.views import view_of
from ...poisson import PoissonStep, RectangleStep
from .poisson import by_parameters

RAW = Wording(
    formulas=(
        "[s:s(g)] = ⟨g, [r:r_{n−1}]⟩",
        "[g:g_{n}] = one of the atoms g",
        "[u:u_{n}] = Σ c_{i} [g:g_{i}]",
        "[r:r_{n}] = u − [u:u_{n}]",
    ),
    scoring=("Every atom g gets the score ⟨g, r{before}⟩.",),
)
NORMALIZED = Wording(
    formulas=("[s:s(g)] = ⟨g, [r:r_{n−1}]⟩ / ‖g‖", *RAW.formulas[1:]),
    scoring=("Every atom g gets the score ⟨g, r{before}⟩ / ‖g‖.",),
)
LIFTED = "[u:u_{n}] = [u:u_{0}] + Σ c_{i} [g:g_{i}]"


@dataclass(frozen=True, kw_only=True)
class Given(Settings):
    trace: Trace[Any] = field(metadata=PRIVATE)

    def story(self) -> Story:
        start = next(_replayed(self.trace))
        view = view_of(start)
        wording = NORMALIZED if start[0].normalized else RAW
        if isinstance(start[0], PoissonStep) and start[0].lift_height:
            score, choose, _, residual = wording.formulas
            wording = wording._replace(formulas=(score, choose, LIFTED, residual))
        name = by_parameters(start, view.name) if isinstance(start[0], PoissonStep) else view.name
        atom_panel = "atom" if "atom" in view.panels else "scores"
        residual_panel = "residual" if "residual" in view.panels else "decay"
        telling = Telling(
            view.layout,
            panels=_panels,
            curves=lambda trace: view_of(trace).curves,
            caption=Narrator(wording, _opening, name),
            ending=_ending,
            name=view.name,
            phases=wording.phases(panels=("scores", atom_panel, "fit", residual_panel)),
            decay=Decay(view.title, view.scale),
            pickable=False,
            table=_table,
        )
        return GreedyStory(_replayed(self.trace), telling)


def _replayed(whole: Trace[Any]) -> Iterator[Trace[Any]]:
    """The steps exist already. They are let in one by one, since measuring their errors takes time."""
    for known in range(1, len(whole)):
        yield Trace(whole[:known], None)
    yield whole


def _panels(axes: dict[str, Axes], trace: Trace[Any]) -> Iterable[Update]:
    return [panel(axes[name]) for name, panel in view_of(trace).panels.items()]


def _opening(trace: Trace[Any]) -> str:
    is_lifted = isinstance(trace[0], PoissonStep) and trace[0].lift_height
    first = "The start u₀ has the given boundary values" if is_lifted else "The start is u₀ = 0"
    start = f"{first}, with {count(len(trace[0].dictionary.lengths), 'atom')} to choose from."
    return f"{start} {SHADES}" if isinstance(trace[0], RectangleStep) else start


def _ending(trace: Trace[Any]) -> str:
    if trace.stop is None:
        return f"The trace holds {count(len(trace) - 1, 'step')} of a run that had not ended."
    return ending(trace)


def _table(trace: Trace[Any]) -> Table:
    columns = trace.table()
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
