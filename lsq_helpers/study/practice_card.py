"""The practice card's widget. It renders the session's state and dispatches button presses."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from lsq_helpers.exercises import Choice, Formula
from lsq_helpers.exercises.result import HEADINGS
from lsq_helpers.exercises.snippets import dedent_source
from lsq_helpers.exercises.verdict import Verdict
from lsq_helpers.formatting.markup import render_markdown

from .practice_session import PracticeSession

FRONTEND_DIRECTORY = Path(__file__).with_name("frontend")


class PracticeCard(anywidget.AnyWidget):
    """Shows one problem at a time, with answer boxes and Check, Hint, Solution and Next."""

    _esm = (FRONTEND_DIRECTORY / "practice_card.js").read_text(encoding="utf-8")
    _css = (FRONTEND_DIRECTORY / "practice_card.css").read_text(encoding="utf-8")
    view_state = traitlets.Dict().tag(sync=True)

    def __init__(self, session: PracticeSession, title: str) -> None:
        self.session = session
        self.title = title
        self.verdict: Verdict | None = None
        super().__init__(view_state=self._build_view_state())
        self.on_msg(lambda _widget, event, _buffers: self.handle_event(event))
        # Importing SymPy would delay the first formula problem. The browser downloads it on use.
        exercises = [template.exercise for template in session.templates.values()]
        if sys.platform != "emscripten" and any(isinstance(item, Formula) for item in exercises):
            import_module("lsq_helpers.exercises.symbolic")

    def handle_event(self, event: dict[str, Any]) -> None:
        self.send("received")  # without this, the card reports that the kernel is not responding
        if event["problem_number"] != len(self.session.shown_names):  # such as a double click
            return
        match event["action"]:
            case "check":
                self.verdict = self.session.check_answer(event["texts"]).verdict
            case "hint":
                self.session.reveal_hint()
            case "solution":
                self.session.reveal_solution()
            case "next":
                self.session.draw_next_problem()
                self.verdict = None
        self.view_state = self._build_view_state()

    def _build_view_state(self) -> dict[str, Any]:
        session, problem = self.session, self.session.problem
        heading = f"Practice, lesson {session.lessons_by_name[problem.name]}"
        if session.is_repeat:
            heading += ": one that you missed, with new numbers"
        summary = f"{session.count_solved()} of {len(session.templates)} kinds solved"
        missed_count = len(session.find_missed_names())
        if missed_count:
            summary += f", {missed_count} to try again"
        feedback = ""
        if self.verdict:
            feedback = f"**{HEADINGS[self.verdict.status]}** {dedent_source(self.verdict.message)}"
        notes = [
            f"**Hint {number}.** {hint}"
            for number, hint in enumerate(problem.hints[: session.hint_count], start=1)
        ]
        if session.is_finished:
            notes.append(f"**Worked solution**\n\n{problem.solution}")
        exercise = problem.exercise
        return {
            "problem_number": len(session.shown_names),
            "heading": heading,
            "summary": session.log_warning or summary,
            "statement": str(render_markdown(problem.statement)),
            "labels": [str(render_markdown(label)) for label in problem.labels],
            "options": exercise.option_lists if isinstance(exercise, Choice) else None,
            "example": describe_input_format(exercise),
            "status": self.verdict.status if self.verdict else "",
            "feedback": str(render_markdown(feedback)),
            "notes": str(render_markdown("\n\n".join(notes))),
            "has_more_hints": session.hint_count < len(problem.hints),
            "is_finished": session.is_finished,
        }

    def __repr__(self) -> str:
        return f"<Practice card: {self.title}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the widget view, and the text that replaces it in a saved notebook."""
        description = f"Practice problems on {self.title}, with new numbers each time."
        data, _metadata = super()._repr_mimebundle_() or ({}, {})
        fallback = {
            "text/markdown": f"*{description} To start, run the cells above and then this one.*",
            "text/plain": repr(self),
        }
        return data | fallback, {"alt": description}  # the save hook drops a view that has alt text


def describe_input_format(exercise: object) -> str:
    if isinstance(exercise, Formula):
        symbol = exercise.symbols.split()[0]
        return f"Type a formula, such as 2{symbol} + 1 or 3({symbol} - 1)^2."
    return "" if isinstance(exercise, Choice) else "Type a number, such as 0.43, 3/7 or 1.2e-3."
