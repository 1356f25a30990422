"""Reading the lessons, for the tests that hold their prose to account."""

import ast
from functools import cache
from inspect import isabstract

import nbformat

from oga_widgets import widgets
from oga_widgets.player.settings import Settings
from oga_widgets.server.lessons import FOLDER, lessons
from oga_widgets.widgets import Predict, Proof, Question, Quiz

EXPORTED = [getattr(widgets, name) for name in widgets.__all__]
KINDS = [kind for kind in EXPORTED if isinstance(kind, type) and issubclass(kind, Settings) and not isabstract(kind)]
FIGURES = [kind for kind in KINDS if issubclass(kind, widgets.SmallFigure)]
RUNS = [kind for kind in KINDS if kind not in FIGURES]
NUMBERED = [lesson for lesson in lessons() if lesson.number]  # all the pages but the sandbox


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def run_cell(source, variables):
    """What a notebook would show for it."""
    *body, last = ast.parse(source).body
    exec(ast.unparse(body), variables)
    return (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), variables)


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


@cache
def variables(name):
    """What a lesson's own code leaves behind."""
    space = {}
    exec(code_of(name), space)
    return space


def code_of(name):
    return "\n".join(cell.source for cell in read(name).cells if cell.cell_type == "code")


def made(name, kind):
    """The lesson's quizzes, or its predictions."""
    calls = [line.value for line in ast.parse(code_of(name)).body if isinstance(line, ast.Expr)]
    sources = [ast.unparse(call) for call in calls if ast.unparse(call).startswith(f"{kind.__name__}(")]
    return [eval(source, {kind.__name__: kind, "Question": Question, "Proof": Proof}) for source in sources]


def exercises(name):
    return [exercise for quiz in made(name, Quiz) for exercise in quiz.questions]


def answers(name):
    return [exercise.answer for exercise in exercises(name) if isinstance(exercise, Question)]


def predicted(name):
    return [prediction.answer for prediction in made(name, Predict)]
