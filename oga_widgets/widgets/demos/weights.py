"""Weights on the string, as text that can be typed and that a drag rewrites: "-10 at 0.2; 3 at pi/4"."""

import re
from dataclasses import dataclass
from math import floor, log10
from typing import Any, NamedTuple

import numpy as np

from ...numerics.arrays import Array
from ...player.controls import Typed, value_of
from ...player.handles import Handle
from ...plots.notation import number
from ...poisson import Poisson

MOST_WEIGHTS = 8
EXAMPLE = "-10 at 0.2; 3 at 0.7"


class Weight(NamedTuple):
    """Both as they were typed."""

    size: str
    place: str


@dataclass(frozen=True)
class Weights(Typed):
    """A box for a list of weights, which may be empty."""

    echo: bool = False

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"This must be text, such as {EXAMPLE}.")
        point_loads(value)  # which says what is wrong with it
        return value

    def phrase(self, value: str) -> str:
        return f"{self.label}: {value.strip() or 'none'}"


def listed_weights(text: str) -> list[Weight]:
    items = [item.strip() for item in re.split(r";|,\s|\band\b", text.lower()) if item.strip()]
    if len(items) > MOST_WEIGHTS:
        raise ValueError(f"There are {len(items)} weights, and the limit is {MOST_WEIGHTS}.")
    weights = [re.split(r"\s+at\s+(?:x\s*=\s*)?", item) for item in items]
    if not all(len(parts) == 2 and all(parts) for parts in weights):
        raise ValueError(f"Give each weight a size and a place, as in {EXAMPLE}.")
    return [Weight(*parts) for parts in weights]


def point_loads(text: str) -> dict[float, float]:
    """What ow.Poisson takes. Weights at one place add up."""
    loads: dict[float, float] = {}
    for size, place in listed_weights(text):
        x = value_of(place)
        loads[x] = loads.get(x, 0) + value_of(size)
    return loads


def grips(text: str, problem: Poisson, panel: str) -> list[Handle]:
    """One on the solution at each weight. It slides along the string, and changes the setting `weights`."""
    weights = listed_weights(text)
    (side,) = problem.sides
    decimals = 2 - floor(log10(side.length / 2))  # a few hundred places, about one for each pixel

    def grip(index: int, weight: Weight) -> Handle:
        def slide(path: Array) -> dict[str, str]:
            inside = np.clip(path[-1, 0], side.left + 10.0**-decimals, side.right - 10.0**-decimals)
            x = round(inside, decimals) + 0.0  # the sum makes −0 into 0
            moved = [*weights]
            moved[index] = weight._replace(place=repr(float(x)).removesuffix(".0"))
            return {"weights": "; ".join(f"{size} at {place}" for size, place in moved)}

        x = value_of(weight.place)
        return Handle(f"The weight of {number(value_of(weight.size))}", panel, (x, float(problem.u(x))), slide)

    return [grip(index, weight) for index, weight in enumerate(weights)]
