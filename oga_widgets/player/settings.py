"""Settings: one immutable value that fixes everything a demonstration shows."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Annotated, Any, NamedTuple, Self, get_origin, get_type_hints

from ..numerics.checks import whole
from ..plots.moment import SCORE
from .controls import Control
from .greedy_story import GreedyStory
from .handles import Handle
from .story import Story

PRIVATE = {"private": True}  # the metadata of a field that stays out of links
VIEW = {"view": True}  # and of one that changes how a run is seen, and not the run


class SettingError(ValueError):
    """A ValueError that knows beside which control it belongs."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name
        self.add_note(f"The setting is `{name}`.")  # for a traceback, which has no control beside it


@contextmanager
def blame(name: str) -> Iterator[None]:
    """Put any ValueError down to the setting `name`."""
    try:
        yield
    except ValueError as error:
        raise SettingError(name, str(error)) from None


class Dependent(Control):
    """A control whose limits depend on other settings. Those whose fields come before its own are checked already."""

    @abstractmethod
    def check_among(self, value: Any, settings: Any) -> Any:
        """The value, if it is allowed beside these settings; otherwise a ValueError."""


class Recipe(NamedTuple):
    """Python that repeats a run with the public solvers. Text that a user typed must enter it through repr.

    The `lines` make a `trace`. Each heading of the story's table has, in `columns`, its value for a `step` of that.
    """

    lines: Sequence[str]
    columns: Mapping[str, str]
    imports: Sequence[str] = ("import oga_widgets as ow",)


class Scene(NamedTuple):
    """Settings at a frame, perhaps beside a pinned run. A named scene says what to `look` for.

    `step` counts the player's stops, and a step past the end means the last.
    """

    name: str
    look: str
    settings: Settings
    step: int = 0
    phase: int | None = None
    pinned: Settings | None = None


END = 10**6


@dataclass(frozen=True, kw_only=True)
class Settings(ABC):
    """A field annotated with a Control is checked by it and shown with it. `picks` are atoms chosen by hand."""

    picks: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "picks", tuple(whole("A pick", pick, 0) for pick in self.picks))
        for name, control in self.controls().items():
            if name not in self.__dataclass_fields__:
                raise ValueError(f"{type(self).__name__} needs @dataclass(frozen=True, kw_only=True) above it.")
            entry = getattr(self, name)
            with blame(name):
                checked = control.check_among(entry, self) if isinstance(control, Dependent) else control.check(entry)
            object.__setattr__(self, name, checked)

    @abstractmethod
    def story(self) -> Story:
        """The story that these settings lead to, before its first step."""

    @classmethod
    def scenes(cls) -> list[Scene]:
        return []

    @classmethod
    @cache
    def controls(cls) -> dict[str, Control]:
        hints = get_type_hints(cls, include_extras=True)
        return {name: hint.__metadata__[0] for name, hint in hints.items() if get_origin(hint) is Annotated}

    def changed(self, **entries: Any) -> Self:
        """These settings with new entries. Picks belong to one problem, so they outlast a change of `steps` alone."""
        new = replace(self, **entries)
        of_the_run = entries.keys() - self.view.keys()
        different = {name: getattr(new, name) for name in of_the_run if getattr(new, name) != getattr(self, name)}
        if not different or "picks" in different:
            return new
        return replace(new, picks=self.picks[: different["steps"]] if set(different) == {"steps"} else ())

    def pick(self, story: Story, n: int, index: int) -> Scene:
        """What follows from picking the thing with this index in step n. For an atom: the scores of the step after."""
        if not (isinstance(story, GreedyStory) and story.picking and story.picking.pickable):
            raise ValueError("There is nothing to pick here.")
        before = story.trace[max(n - 1, 0)]
        if not before.scores[index]:
            raise ValueError("That atom scores zero, so it would add nothing. Pick another.")
        return Scene("", "", replace(self, picks=(*before.support, index)), before.n + 2, SCORE)

    def handles(self) -> Sequence[Handle]:
        """What can be dragged in the picture."""
        return ()

    def beside(self, shown: Self) -> Self:
        """These settings as they are pinned, so that their curves can stand beside those of the ones `shown`."""
        return self

    def recipe(self) -> Recipe | None:
        """How to repeat this run with the public solvers, if there is one such run."""
        return None

    @property
    def view(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self) if f.metadata == VIEW}

    def in_the_usual_view(self) -> Self:
        """Two settings have the same run if they are equal in this view."""
        usual: dict[str, Any] = {f.name: f.default for f in fields(self) if f.metadata == VIEW}
        return replace(self, **usual) if usual else self

    @property
    def private(self) -> dict[str, Any]:
        """The data or code of the user's own that it holds."""
        values = {f.name: getattr(self, f.name) for f in fields(self) if f.metadata == PRIVATE}
        return {name: value for name, value in values.items() if value is not None}

    def shared(self) -> dict[str, Any]:
        """What a link may hold, as JSON values. Picks mean nothing without the data that they were made on."""
        values = {f.name: getattr(self, f.name) for f in fields(self) if f.metadata != PRIVATE}
        return values | {"picks": [] if self.private else list(self.picks)}

    @classmethod
    def from_shared(cls, values: Any) -> Self:
        known = {f.name for f in fields(cls) if f.metadata != PRIVATE}
        if not isinstance(values, dict) or set(values) - known or not isinstance(values.get("picks", []), list):
            raise ValueError("These are not settings of this demonstration.")
        controls = cls.controls()
        return cls(**{name: controls[name].from_link(v) if name in controls else v for name, v in values.items()})
