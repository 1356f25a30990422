"""Questions that the page checks by itself, with no help from Python, so that they work in the static site too."""

from dataclasses import dataclass
from html import escape

import anywidget
import traitlets

from .assets import joined


@dataclass(frozen=True, kw_only=True)
class Question:
    """The `answer` is one of the `options`, or else a number that must be met within a relative `tolerance`."""

    ask: str
    answer: float | str
    hint: str
    solution: str
    options: tuple[str, ...] = ()
    tolerance: float = 0.01

    def __post_init__(self) -> None:
        if (self.answer not in self.options) if self.options else isinstance(self.answer, str):
            raise ValueError(f"The answer {self.answer!r} must be one of the options, or a number if there are none.")

    def html(self, number: int) -> str:
        choices = "".join(
            f'<label><input type="radio" name="answer" value="{i}"> {escape(option)}</label>'
            for i, option in enumerate(self.options)
        )
        box = '<input type="text" name="answer" aria-label="Your number" placeholder="a number" autocomplete="off">'
        answer, slack = (self.options.index(str(self.answer)), 0) if self.options else (self.answer, self.tolerance)
        return f"""<form data-answer="{answer}" data-tolerance="{slack}"><fieldset>
            <legend><b>Exercise {number}.</b> {escape(self.ask)}</legend>
            <div>{choices or box}<button>Check</button><output></output></div></fieldset>
            <details><summary>Hint</summary><p>{escape(self.hint)}</p></details>
            <details><summary>Solution</summary><p>{escape(self.solution)}</p></details></form>"""


class Quiz(anywidget.AnyWidget):
    _esm = joined("quiz.js") + 'export default { render: ({ model, el }) => createQuiz(el, model.get("html")) };'
    _css = joined("quiz.css")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, *questions: Question) -> None:
        super().__init__(html="".join(question.html(i) for i, question in enumerate(questions, start=1)))
        self.questions = questions
