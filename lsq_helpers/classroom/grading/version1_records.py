"""The staleness rule for version 1 records, which list only the hashes of the executed cells.

Version 1 submissions must keep their grades, so this analysis must not be improved.
"""

import ast
import re
import warnings
from typing import NamedTuple

from lsq_helpers.classroom.records import Record
from lsq_helpers.classroom.schema import hash_source

from .notebook import SavedCell

MAX_CELL_LENGTH = 50_000
MUTATING_METHODS = {"append", "extend", "insert", "pop", "remove", "reverse", "sort", "update"}


class NameUsage(NamedTuple):
    read: set[str]  # values that come from other cells
    written: set[str]  # assigned or mutated


def find_changed_cell(record: Record, code_cells: list[SavedCell]) -> SavedCell | None:
    """Return the last of `code_cells`, or a cell that it depends on, if `record` lacks it."""
    *cells_above, answer_cell = code_cells
    if record.source_hash != hash_source(answer_cell.content.source):
        return answer_cell
    executed_cells = [cell for cell in cells_above if cell.has_execution_count]
    changed_sources = {
        cell.source
        for cell in executed_cells
        if hash_source(cell.content.source) not in record.earlier_source_hashes
    }
    if not changed_sources:
        return None
    required_names = analyze_names(answer_cell.content.source).read
    for cell in reversed(executed_cells):
        usage = analyze_names(cell.content.source)
        if required_names & usage.written:
            if cell.source in changed_sources:
                return cell
            required_names = (required_names - usage.written) | usage.read
            required_names.discard("STUDENT_ID")  # the caller has compared it
    return None


def analyze_names(source: str) -> NameUsage:
    """Return the global names that `source` reads and writes."""
    usage = NameUsage(set(), set())
    for statement in _parse_statements(source):
        loaded: set[str] = set()
        stored: set[str] = set()
        mutated: set[str] = set()
        local: set[str] = set()
        for node in ast.walk(statement):
            match node:
                case ast.Name(id=name, ctx=ast.Load()):
                    loaded.add(name)
                case ast.Name(id=name, ctx=ast.Store()):
                    stored.add(name)
                case ast.arg(arg=name):
                    local.add(name)
                case ast.For(target=target) | ast.comprehension(target=target):
                    local |= {item.id for item in ast.walk(target) if isinstance(item, ast.Name)}
                case ast.alias(name=name, asname=alias):
                    stored.add(alias or name)
                case (
                    ast.AugAssign(target=ast.Name(id=name))
                    | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
                ):
                    mutated.add(name)
                case ast.Attribute(value=ast.Name(id=name)) if node.attr in MUTATING_METHODS:
                    mutated.add(name)
        if isinstance(statement, ast.FunctionDef):
            local, stored, mutated = local | stored, {statement.name}, set()
        usage.read.update((loaded | mutated) - local - usage.written)
        usage.written.update((stored | mutated) - local)
    return usage


def _parse_statements(source: str) -> list[ast.stmt]:
    """Return the statements of `source` without IPython's magics; none if it is invalid."""
    python_source = re.sub(r"(?m)^[%!].*", "", source[:MAX_CELL_LENGTH])
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(python_source.strip()).body
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return []
