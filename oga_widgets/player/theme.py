"""Every colour of the pages and widgets, as the CSS variable --oga-NAME. The color-scheme picks its shade."""

from ..plots.style import PALETTE, Colour
from .assets import joined

COLOURS = PALETTE | {
    "page": Colour("#fdfcfa", "#111419"),  # behind the cards, which are of paper
    "wash": Colour("#f3f5f8", "#232931"),  # quiet fills
    "rule": Colour("#d5dae1", "#39424d"),  # borders
    "edge": Colour("#aab2bd", "#6b7685"),  # the borders of what can be typed in or pressed
    "accent": PALETTE["fit"],  # links, and the main button
    "on-accent": PALETTE["paper"],
    "chosen": Colour("#e4f0f9", "#17364f"),  # behind what is switched on
    "highlight": Colour("#fff9e3", "#332d17"),
    "error": Colour("#9c1f18", "#ffaaa3"),
    "error-wash": Colour("#fdeceb", "#40201f"),
}


def _variable(name: str, colour: Colour) -> str:
    return f"--oga-{name}: light-dark({colour.light}, {colour.dark});"


def _formula_rule(name: str, colour: Colour) -> str:
    """Notebooks colour formulas in the light shades. MathML keeps those as written, and MathJax makes inline styles."""
    red, green, blue = bytes.fromhex(colour.light.removeprefix("#"))
    mathml = f'[mathcolor="{colour.light}" i]'
    mathjax = f'mjx-container [style^="color: rgb({red}, {green}, {blue})"]'
    return f"{mathml}, {mathjax} {{ color: var(--oga-{name}) !important; }}"


THEME_CSS = "\n".join(
    [
        ":root {",
        *(_variable(name, colour) for name, colour in COLOURS.items()),
        "}",
        *(_formula_rule(name, colour) for name, colour in PALETTE.items()),
        joined("theme.css"),
    ]
)
