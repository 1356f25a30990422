"""Settings: one immutable value that fixes everything a demonstration shows."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Annotated, Self, get_origin, get_type_hints

from .controls import Control
from .story import Story


class SettingError(ValueError):
    """A ValueError that knows beside which control it belongs."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


@contextmanager
def blame(name: str) -> Iterator[None]:
    """Put any ValueError down to the setting `name`."""
    try:
        yield
    except ValueError as error:
        raise SettingError(name, str(error)) from None


@dataclass(frozen=True, kw_only=True)
class Settings(ABC):
    """A field annotated with a Control is checked by it and shown with it. `picks` are atoms chosen by hand."""

    picks: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "picks", tuple(self.picks))
        for name, control in self.controls().items():
            with blame(name):
                object.__setattr__(self, name, control.check(getattr(self, name)))

    @abstractmethod
    def story(self) -> Story:
        """The story that these settings lead to, before its first step."""

    @classmethod
    def controls(cls) -> dict[str, Control]:
        hints = get_type_hints(cls, include_extras=True)
        return {name: hint.__metadata__[0] for name, hint in hints.items() if get_origin(hint) is Annotated}

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))
