"""One lesson as a page: its cells are run, its formulas become MathML, and its scenes become stored frames."""

from collections.abc import Iterator
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from traitlets.config import Config

from ..player.state import DemoState
from ..plots.moment import Moment
from ..server.lessons import LAB_ONLY, Lesson, lessons
from ..server.pages import page
from ..widgets import Demo, Quiz

PRIME = r"\text{′}"  # as a superscript it would be a mere speck, where the reader has no font for mathematics
PHASED = 3  # so many steps of each scene are stored phase by phase


class Prose(IPythonRenderer):
    def block_math(self, body: str) -> str:
        return convert(body.replace("'", PRIME), display="block")

    def inline_math(self, body: str) -> str:
        return convert(body.replace("'", PRIME))

    def link(self, text: str, url: str, title: str | None = None) -> str:
        local = url.endswith(".ipynb") and "/" not in url
        return super().link(text, url.removesuffix(".ipynb") + ".html" if local else url, title)


def write_lesson(source: Path, lesson: Lesson, site: Path) -> None:
    parts = list(_parts(source / f"{lesson.name}.ipynb", site))
    html = page("stored.html", lesson=lesson, lessons=lessons(source), parts=parts, phased=PHASED)
    (site / f"{lesson.name}.html").write_text(html, encoding="utf-8")


def _parts(notebook: Path, site: Path) -> Iterator[tuple[str, Any]]:
    markdown = MarkdownWithMath(renderer=Prose(escape=False, exclude_anchor_links=True)).render
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.displayhook.finish_displayhook = shell.displayhook.write_format_data = lambda *_: None
    shell.displayhook.write_output_prompt = lambda: None
    for cell in nbformat.read(notebook, as_version=4).cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "markdown" and LAB_ONLY not in tags:
            yield "jp-MarkdownCell", markdown(cell.source)
        if cell.cell_type != "code" or LAB_ONLY in tags:
            continue
        if "show-code" in tags:
            yield "oga-code", markdown(f"```python\n{cell.source}\n```")
        with capture_output(display=False) as printed:
            outcome = shell.run_cell(cell.source)
        if not outcome.success:
            raise ValueError(
                f"A cell of {notebook.name} failed: {outcome.error_before_exec or outcome.error_in_exec!r}"
            )
        if printed.stdout.strip():
            yield "", f"<pre>{escape(printed.stdout)}</pre>"
        match outcome.result:
            case Demo() as demo:
                yield "demo", _films(demo.state, site, f"frames/{notebook.stem}")
            case Quiz() as quiz:
                yield "quiz", quiz.html
            case result if result is not None:
                data = shell.display_formatter.format(result)[0]  # type: ignore[union-attr]
                yield (
                    "",
                    data.get("text/html") or markdown(data.get("text/markdown") or f"```\n{data['text/plain']}\n```"),
                )


def _films(state: DemoState, site: Path, folder: str) -> list[dict[str, Any]]:
    """The opening, then each scene: its progress, and which list of frames it plays."""
    (site / folder).mkdir(parents=True, exist_ok=True)
    films, drawn = list[dict[str, Any]](), dict[Any, int]()
    for scene in None, *state.scenes:
        if scene:
            state.open(scene)
        while state.frames.unfinished:
            state.frames.advance()
        first = drawn.setdefault((state.settings, state.pinned), len(films))
        frames = dict(_frames(state, site, folder)) if first == len(films) else None
        films.append({"progress": state.progress() | {"live": False, "phased": PHASED}, "frames": frames, "as": first})
    return films


def _frames(state: DemoState, site: Path, folder: str) -> Iterator[tuple[str, dict[str, str]]]:
    story = state.frames.story
    for step in range(len(story.marks)):
        for phase in None, *range(len(story.phases) * (0 < step <= PHASED)):
            image, about = state.frames.frame(Moment(step, phase), story.layout.width, 1, small=True)
            (site / (path := f"{folder}/{sha256(image).hexdigest()[:16]}.webp")).write_bytes(image)
            words = {name: about[name] for name in ("caption", "description")}
            yield f"{step}/{'' if phase is None else phase}", {"path": path, **words}
