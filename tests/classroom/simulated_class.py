"""Makes a large class from a few executed handouts. The grading benchmark uses this too."""

import json
from collections.abc import Mapping

from nbformat import NotebookNode

from lsq_helpers.classroom import schema
from lsq_helpers.classroom.assignment import Assignment, normalize_id
from lsq_helpers.exercises.snippets import run_snippet


def reissue_notebook(
    template: NotebookNode, assignment: Assignment, student_id: str, answers: Mapping[str, str]
) -> str:
    """Return the JSON that `template` would have if it had been run with `student_id`.

    `template` is a handout that was run with `answers`, and is modified in place.
    """
    id_cell = template.cells[1]
    id_cell.source = f'STUDENT_ID = "{student_id}"'
    data = assignment.generate_data(student_id)
    problems = {problem.name: problem for problem in assignment.problems}
    sources = []
    for cell in template.cells:
        if cell.cell_type != "code":
            continue
        sources.append(cell.source)
        for output in cell.outputs:
            record = output.data.get(schema.RECORD_MEDIA_TYPE)
            if record is None:
                continue
            problem = problems[record["problem"]]
            record["student"] = normalize_id(student_id)
            record["executions"][0][0] = id_cell.source
            record["history_hash"] = schema.hash_sources(sources)
            if problem.name in answers:
                scope = problem.exercise.build_scope(data)
                value = run_snippet(
                    f"{answers[problem.name]}\n{problem.answer_expression}", dict(scope)
                )
                outcomes = problem.exercise.observe_answer(value, scope)
                record["outcomes"] = schema.encode_outcomes(outcomes)
            record["checksum"] = schema.compute_checksum(record)
    return json.dumps(template)
