"""Feedback as a notebook of Markdown cells, for a platform that renames it to the submission."""

import base64
import json
import re
from collections.abc import Iterator
from typing import Any

from lsq_helpers.exercises.faults import format_code_span

from ..assignment import Assignment
from ..grading.answer_results import WorkCell
from ..grading.results import StudentResult
from ..problems import Data, Text
from .feedback import format_total

ATTACHMENT_LINK = re.compile(r"!\[[^][]*\]\(attachment:[^()]*\)")


def build_feedback_notebook(assignment: Assignment, student: StudentResult) -> bytes:
    cells = [
        {"id": f"cell-{index}", "cell_type": "markdown", "metadata": {}} | cell
        for index, cell in enumerate(_list_cells(assignment, student))
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}).encode()


def _list_cells(assignment: Assignment, student: StudentResult) -> Iterator[dict[str, Any]]:
    total = f"{format_code_span(student.student_id)}: **{format_total(assignment, student)}**"
    yield {"source": f"# Feedback on {assignment.title}\n\n{total}"}
    data_descriptions = iter(student.data_descriptions)
    for item in assignment.items:
        if isinstance(item, Text):
            yield {"source": item.markdown, "attachments": dict(item.attachments)}
        elif isinstance(item, Data):
            yield {"source": next(data_descriptions)}
        else:
            answer = student.answers[item.name]
            yield from map(_convert_cell, answer.work.cells)
            score = f"{answer.grade.points:g} of {item.points:g} ({answer.grade.status})"
            values = [f"Your answer: {answer.feedback_value}"] if answer.feedback_value else []
            paragraphs = [f"**{item.name}: {score}**", *values, answer.grade.message]
            yield {"source": "\n\n".join(paragraphs).strip()}


def _convert_cell(cell: WorkCell) -> dict[str, Any]:
    if cell.is_code:
        source = "\n".join(f"    {line}" for line in cell.source.splitlines())
    else:
        source = ATTACHMENT_LINK.sub("", cell.source)
    attachments = {
        image.path.name: {image.media_type: base64.b64encode(image.path.read_bytes()).decode()}
        for image in cell.images
        if image.path
    }
    links = [f"![A pasted picture](attachment:{name})" for name in attachments]
    return {"source": "\n\n".join([source, *links]), "attachments": attachments}
