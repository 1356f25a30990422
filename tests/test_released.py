"""Students hold copies of the released notebooks, with their own work in them. Those must keep running."""

from hashlib import sha256
from pathlib import Path

import nbformat
import pytest

from .course import run

NOTEBOOKS = sorted((Path(__file__).parent / "released").glob("*.ipynb"))


def test_the_copies_are_those_of_the_release():
    text = "".join(path.read_text(encoding="utf-8") for path in NOTEBOOKS)
    assert len(NOTEBOOKS) == 8
    assert sha256(text.encode()).hexdigest().startswith("2cc8b1267eb19180")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_released_notebook_runs_unchanged(path):
    outputs = run(nbformat.read(path, as_version=4))
    assert any("application/vnd.jupyter.widget-view+json" in output.get("data", {}) for output in outputs)
