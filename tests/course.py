"""Reading the lessons, for the tests that hold their prose to account."""

from functools import cache
from inspect import isabstract

import nbformat
from nbclient import NotebookClient

from oga_widgets import widgets
from oga_widgets.player.settings import Settings
from oga_widgets.server.lessons import FOLDER
from oga_widgets.widgets import Question

EXPORTED = [getattr(widgets, name) for name in widgets.__all__]
KINDS = [kind for kind in EXPORTED if isinstance(kind, type) and issubclass(kind, Settings) and not isabstract(kind)]


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def run(notebook):
    """Its outputs, from a fresh kernel. No cell may fail or warn."""
    NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.output_type == "stream" and output.name == "stderr"]
    return outputs


def says(name, *phrases):
    prose = " ".join(cell.source for cell in read(name).cells)
    assert [phrase for phrase in phrases if phrase not in prose] == []


@cache
def told(settings):
    return settings.story().finish()


@cache
def begun(settings):
    """The whole story; or, of one that is long work, its first stops."""
    story = settings.story()
    if not story.waits:
        return told(settings)
    while len(story.marks) < (2 if isinstance(settings, widgets.Photograph) else 5):
        story.work()
    return story


def ask(demo, want, **arguments):
    """The kernel's reply to a request of the browser's."""
    replies = []
    demo.player.send = lambda reply, files=(): replies.append(reply)
    demo.player._handle_custom_msg({"want": want, "id": "a", **arguments}, [])
    (reply,) = replies
    return reply


def variables(name):
    """What a lesson's own code leaves behind."""
    space = {}
    exec("\n".join(cell.source for cell in read(name).cells if cell.cell_type == "code"), space)
    return space


def answers(name):
    (source,) = (cell.source for cell in read(name).cells if cell.source.startswith("Quiz("))
    return eval(source, {"Question": Question, "Quiz": lambda *questions: [q.answer for q in questions]})
