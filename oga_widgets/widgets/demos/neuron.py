"""One neuron, and the atom that it makes. This is also the model of a small figure."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from matplotlib.axes import Axes

from ...numerics.arrays import Array
from ...player.controls import Choice, Slider
from ...player.handles import Handle
from ...player.small_figure import SmallFigure
from ...plots.notation import number, raised
from ...plots.style import ATOM, FAINT, TARGET


@dataclass(frozen=True, kw_only=True)
class Neuron(SmallFigure):
    omega: Annotated[int, Choice("Weight ω", (1, -1))] = 1
    b: Annotated[float, Slider("Bias b", -3.14, 3.14, 0.01, ".2f")] = -1
    k: Annotated[int, Choice("Power k", (1, 2, 3))] = 2

    panels = ("neuron", "atom")

    @property
    def kink(self) -> float:
        return -self.omega * self.b

    def neuron(self, x: Array) -> Array:
        return np.maximum(self.omega * x + self.b, 0) ** self.k

    def draw(self, *axes: Axes) -> None:
        left, right = axes
        x = np.union1d(np.linspace(-np.pi, np.pi, 301), [0, self.kink])
        left.plot(x, self.neuron(x), color=TARGET, lw=2)
        left.axvspan(0, np.pi, color=FAINT, alpha=0.2, lw=0)
        left.set(title=f"Neuron max(ωx + b, 0){raised(self.k)}", xlabel="x: the string is shaded")
        top = 1.05 * max(np.pi**self.k, self.neuron(x).max())
        left.set(xlim=(-3.4, 3.4), ylim=(-0.1 * top, top))  # zero stays in place, and so does the handle

        inside = x[x >= 0]
        right.plot(inside, inside * (np.pi - inside) * self.neuron(inside), color=ATOM, lw=2.2)
        right.set(title="Atom g = x(π − x) · neuron", xlabel="x")

    def handles(self) -> list[Handle]:
        def slide(path: Array) -> dict[str, float]:
            kink = round(float(np.clip(path[-1, 0], -3.14, 3.14)), 2)
            return {"b": -self.omega * kink + 0}  # adding 0 turns −0 into 0

        return [Handle("The kink", "neuron", (self.kink, 0), slide)]

    def caption(self) -> str:
        side = "left" if self.omega > 0 else "right"
        return f"The neuron is zero to the {side} of its kink, at x = −ωb = {number(self.kink)}. Drag the kink."
