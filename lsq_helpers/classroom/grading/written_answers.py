"""Finds the cells in which a student answered a written part."""

import re
from dataclasses import replace

from lsq_helpers.classroom import schema
from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.problems import Text, Written

from .notebook import SavedCell
from .statuses import Status
from .submission import Answer, Cell

HOMEWORK_CALL_PATTERN = re.compile(r"homework\.\w+\(")


def find_written_answer(part: Written, cells: list[SavedCell], assignment: Assignment) -> Answer:
    """Collect the student's cells on both sides of the prompt, up to the handout's own cells."""
    statements = tuple(item.markdown for item in assignment.items if isinstance(item, Text))
    statement_hashes = set(map(schema.hash_source, statements))
    handout_prefixes = (f"# {assignment.title}", schema.SYMBOLS_COMMENT)
    prompt_count = 0
    current_part_name = ""  # of the last prompt, until the handout's next cell
    answer_cells: list[Cell] = []
    pending_cells: list[Cell] = []  # since the handout's last cell, under no prompt
    unassigned_cells: list[Cell] = []  # prose under no prompt

    for saved_cell in cells:
        source = saved_cell.content.source
        for line in schema.FINISH_LINES:  # students also write in the last cell, and below it
            source = source.replace(line, "")
        prompt = schema.WRITTEN_PROMPT_PATTERN.search(source)
        is_handout_cell = (
            source.startswith(handout_prefixes)
            or (saved_cell.is_code and HOMEWORK_CALL_PATTERN.search(source))
            or schema.RECORD_CALL_PATTERN.search(source)  # even if it was turned into Markdown
            or schema.hash_source(source) in statement_hashes
        )
        is_reworded_statement = saved_cell.is_locked and saved_cell.content.cell_type == "markdown"
        if prompt:
            current_part_name = prompt[1]
            if current_part_name == part.name:
                prompt_count += 1
                answer_cells += pending_cells
            pending_cells = []
        elif is_handout_cell or is_reworded_statement:
            if not is_handout_cell and source.startswith(statements):
                unassigned_cells.append(saved_cell.content)  # some editors ignore the lock
            current_part_name, pending_cells = "", []
            continue

        source = schema.WRITTEN_PROMPT_PATTERN.sub("", source).replace(schema.PLACEHOLDER, "")
        cell = replace(saved_cell.content, source=source.strip())
        if not (cell.source or cell.images):
            continue
        if current_part_name == part.name:
            answer_cells.append(cell)
        elif not current_part_name:
            pending_cells.append(cell)
            if _is_prose(cell):
                unassigned_cells.append(cell)

    if prompt_count == 0:
        note = "The prompt above this answer is missing."
        return Answer(unassigned_cells, review_reason=Status.DELETED, note=note)
    note = "The cell was duplicated; all copies are shown." if prompt_count > 1 else ""
    # The part is not blank while the student has written prose anywhere else.
    return Answer(answer_cells or unassigned_cells, note=note)


def _is_prose(cell: Cell) -> bool:
    """Jupyter creates code cells by default, so students also write prose in comments."""
    has_only_comments = not re.sub("#.*", "", cell.source).strip()
    return cell.cell_type != "code" or bool(cell.images) or has_only_comments
