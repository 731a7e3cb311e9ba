"""The stored formats: assignment.json, a handout's markers and records, and generated.json.

Users keep these files, so every key, marker and hash here must stay readable in later releases.
The classes' own field names are not stored: rename one, and change only the table that maps it.
"""

import functools
import hashlib
import json
import math
import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any

from lsq_helpers.exercises import Choice, Counterexample, Formula, Function, Number
from lsq_helpers.exercises.faults import FAULT_MESSAGES, MAX_QUOTE_LENGTH, Fault

from .assignment import Assignment, normalize_id
from .dataflow import Execution, ExecutionStatus
from .manifest import MANIFEST_REMEDY, Manifest, Settings, WorkHashes
from .problems import Data, Item, Problem, Text, Written
from .records import Record

FORMAT_VERSION = 2
ASSIGNMENT_FILE_NAME = "assignment.json"

# Text in issued handouts.
PLACEHOLDER = (
    "*Double-click here and replace this line. Type mathematics between dollar signs, "
    "or paste a photograph of your working.*"
)
FINISH_LINES = ("# Before you hand in, run all cells and save.", "homework.finish()")
SYMBOLS_COMMENT = "# Names for the next answer. Add any cells for your working below this one."
IDENTIFIER_PATTERN = re.compile(r"^# Assignment (\w+)\s*$", re.MULTILINE)
WRITTEN_PROMPT_PATTERN = re.compile(r"<!-- written: (\w+) -->\s*(?:\*\*Your answer\*\* \(.*?\):)?")
RECORD_CALL_PATTERN = re.compile(r"""^[ \t]*homework\.record\(\s*["'](\w+)["']""", re.MULTILINE)

RECORD_MEDIA_TYPE = "application/vnd.lsq.record+json"
MAX_OUTCOME_DEPTH = 6
CHECKSUM_KEYS = (
    "assignment", "student", "problem", "outcomes", "components", "executions", "history_hash",
)  # fmt: skip


# Assignments.

CLASS_BY_KIND: dict[str, type] = {
    "Text": Text,
    "Data": Data,
    "Written": Written,
    "Problem": Problem,
    "Number": Number,
    "Function": Function,
    "Formula": Formula,
    "Choice": Choice,
    "Counterexample": Counterexample,
}
EXERCISE_KEYS = (
    "name given solution answer explanation hints mistakes starter also_right also_wrong"
)
VERSION_1_KEYS = {
    "Text": "markdown attachments",
    "Data": "names code",
    "Written": "name points solution",
    "Problem": "exercise points blank shapes",
    "Number": f"{EXERCISE_KEYS} decimals figures",
    "Function": f"{EXERCISE_KEYS} trials edge_cases relative absolute",
    "Formula": f"{EXERCISE_KEYS} symbols where conditions trials",
    "Choice": f"{EXERCISE_KEYS} options several",
    "Counterexample": f"{EXERCISE_KEYS} conditions",
}
# The keys that version 2 adds, each with the value that gives version 1's behaviour.
VERSION_2_ADDITIONS: dict[str, dict[str, Any]] = {
    "Written": {"rubric": {}},
    "Problem": {"partial_credit": False, "weights": {}, "follows": {}},
    "Number": {"trial_version": 1},
    "Function": {"trial_version": 1, "forbidden": ()},
    "Formula": {"trial_version": 1, "positive": "", "integers": ""},
    "Choice": {"trial_version": 1, "filler": ""},
    "Counterexample": {"trial_version": 1},
}
FIELD_BY_KEY: dict[str, str] = {}  # for a field whose name differs from its stored key


def list_stored_keys(kind: str, version: int) -> list[str]:
    added_keys = VERSION_2_ADDITIONS.get(kind, {}) if version > 1 else {}
    return [*VERSION_1_KEYS[kind].split(), *added_keys]


def serialize_assignment(assignment: Assignment, indent: int | None = None) -> str:
    stored = {
        "version": assignment.version,
        "identifier": assignment.identifier,
        "title": assignment.title,
        "items": [_serialize_declaration(item, assignment.version) for item in assignment.items],
    }
    return json.dumps(stored, indent=indent)


def parse_assignment(text: str) -> Assignment:
    stored = json.loads(text)
    version = stored["version"]
    if version not in range(1, FORMAT_VERSION + 1):
        raise ValueError(
            f"The assignment is in format {version!r}, and this release reads formats up to "
            f"{FORMAT_VERSION}. Upgrade lsq_helpers."
        )
    items: list[Item] = [_parse_declaration(item, version) for item in stored["items"]]
    return Assignment(stored["identifier"], stored["title"], items, version)


def load_assignment(directory: Path) -> Assignment:
    path = directory / ASSIGNMENT_FILE_NAME
    if not path.is_file():
        raise ValueError(
            f"{directory} has no {ASSIGNMENT_FILE_NAME}. "
            "Pass the directory that `lsq assign` wrote."
        )
    try:
        return parse_assignment(path.read_text(encoding="utf-8-sig"))
    except (json.JSONDecodeError, UnicodeError, AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is damaged ({error!r}). Restore it from a backup.") from None


def _serialize_declaration(declaration: Any, version: int) -> dict[str, Any]:
    kind = next(kind for kind, class_ in CLASS_BY_KIND.items() if isinstance(declaration, class_))
    # Defaults are stored too, so that a later change to one cannot reach this assignment.
    stored: dict[str, Any] = {"kind": kind}
    for key in list_stored_keys(kind, version):
        value = getattr(declaration, FIELD_BY_KEY.get(key, key))
        stored[key] = _serialize_declaration(value, version) if key == "exercise" else value
    return stored


def _parse_declaration(stored: Mapping[str, Any], version: int) -> Any:
    kind = stored["kind"]
    values = dict(VERSION_2_ADDITIONS.get(kind, {}))
    for key in list_stored_keys(kind, version):
        values[key] = _parse_declaration(stored[key], version) if key == "exercise" else stored[key]
    return CLASS_BY_KIND[kind](**{FIELD_BY_KEY.get(key, key): values[key] for key in values})


def compute_identifier(assignment: Assignment) -> str:
    """Hash the title, the data and the trials.

    Solutions, statements and points are left out, so that a corrected set still grades the
    handouts that were issued.
    """
    facts: list[object] = [assignment.title]
    facts += [[item.variables, item.code] for item in assignment.items if isinstance(item, Data)]
    for problem in assignment.strip_solutions().problems:
        stored = _serialize_declaration(problem.exercise, assignment.version)
        facts.append([stored["name"], stored["given"], [stored.get("trials"), stored.get("where")]])
        # A set that uses none of these version 2 keys keeps its version 1 identifier.
        added_keys = ("positive", "integers", "forbidden")
        facts += [[key, stored[key]] for key in added_keys if stored.get(key)]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]


# Records.


@functools.lru_cache(maxsize=64)  # every submission repeats the handout's cells
def hash_source(source: str) -> str:
    """Hash a cell's text, ignoring line endings and trailing whitespace."""
    text = "\n".join(line.rstrip() for line in source.strip().splitlines())
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def hash_sources(sources: Iterable[str]) -> str:
    """Hash the non-empty cells in `sources`, in order."""
    return hash_source(" ".join(hash_source(source) for source in sources if source.strip()))


def serialize_record(record: Record) -> dict[str, Any]:
    stored = {
        "version": FORMAT_VERSION,
        "handout_version": record.handout_version,
        "assignment": record.assignment_identifier,
        "student": record.student_id,
        "problem": record.problem_name,
        "time": record.time,
        "outcomes": encode_outcomes(record.outcomes),
        "components": encode_outcomes(record.component_outcomes),
        "executions": [[source, status.value] for source, status in record.executions],
        "history_hash": record.history_hash,
    }
    return stored | {"checksum": compute_checksum(stored)}


def has_later_format(stored_record: Any) -> bool:
    version = stored_record.get("version") if isinstance(stored_record, dict) else None
    return isinstance(version, int) and version > FORMAT_VERSION


def parse_record(stored: Any) -> Record:
    """Raise ValueError unless `stored`, which is untrusted, is a record. Ignore extra keys."""
    try:
        common_values = (
            str(stored["assignment"]),
            normalize_id(stored["student"]),
            str(stored["problem"]),
            str(stored["time"]),
            [_decode_outcome(outcome) for outcome in stored["outcomes"]],
        )
        if stored.get("version") != 2:
            return Record(
                *common_values,
                handout_version=1,
                source_hash=str(stored["source"]),
                earlier_source_hashes=str(stored["earlier"]),
            )
        if stored["checksum"] != compute_checksum(stored):
            raise ValueError("The record's checksum does not match its fields.")
        return Record(
            *common_values,
            handout_version=int(stored["handout_version"]),
            component_outcomes=[
                [_decode_outcome(outcome) for outcome in outcomes]
                for outcomes in stored["components"]
            ],
            executions=tuple(
                Execution(str(source), ExecutionStatus(status))
                for source, status in stored["executions"]
            ),
            history_hash=str(stored["history_hash"]),
        )
    except (KeyError, TypeError, OverflowError, RecursionError) as error:
        raise ValueError(f"The record is invalid: {error!r}") from None


def compute_checksum(stored_record: Mapping[str, Any]) -> str:
    """Bind a record's values to its code. This detects edits; it is not a signature."""
    values = [_normalize_numbers(stored_record[key]) for key in CHECKSUM_KEYS]
    return hash_source(json.dumps(values, sort_keys=True))


def _normalize_numbers(value: Any) -> Any:
    """Convert each number to a float, since JavaScript saves 5.0 as 5 and -0.0 as 0."""
    if isinstance(value, list):
        return [_normalize_numbers(item) for item in value]
    if isinstance(value, dict):
        return {key: _normalize_numbers(item) for key, item in value.items()}
    return value + 0.0 if isinstance(value, int | float) else value


def encode_outcomes(value: Any) -> Any:
    """Convert outcomes to JSON types. Raise a Fault if they contain a function."""
    if isinstance(value, list):
        return [encode_outcomes(item) for item in value]
    if isinstance(value, Fault):
        return {"fault": value.kind, "detail": value.detail[: MAX_QUOTE_LENGTH + 1]}
    if callable(value):
        raise Fault("type", "function")
    if isinstance(value, float) and not math.isfinite(value):  # JSON has no NaN or infinity
        return {"float": str(value)}
    return value


def _decode_outcome(stored: Any) -> Any:
    if isinstance(stored, dict) and stored.get("fault") in FAULT_MESSAGES:
        return Fault(stored["fault"], str(stored["detail"]))
    return _decode_value(stored, MAX_OUTCOME_DEPTH)


def _decode_value(stored: Any, remaining_depth: int) -> Any:
    if isinstance(stored, list) and remaining_depth:
        return [_decode_value(item, remaining_depth - 1) for item in stored]
    if isinstance(stored, dict):
        return float(stored["float"])
    return stored if isinstance(stored, str) else float(stored)


# generated.json.

MANIFEST_VERSION = 2


def serialize_manifest(manifest: Manifest) -> str:
    settings = manifest.settings
    stored = {
        "version": MANIFEST_VERSION,
        "assignment": manifest.assignment_identifier,
        "files": manifest.file_digests,
        "submissions": manifest.submission_names,
        "shown": manifest.hashes.shown,
        "graded": manifest.hashes.graded,
        "settings": {
            "column": settings.column_name,
            "late_penalty": settings.late_penalty_percent,
            "due": settings.due_time.isoformat() if settings.due_time else "",
            "encoding": settings.encoding,
        },
    }
    return json.dumps(stored, indent=0, sort_keys=True)


def parse_manifest(content: bytes, location: str) -> Manifest:
    try:
        stored = json.loads(content)
        version = stored["version"]
        if version == 1:
            return _parse_manifest_version_1(stored)
        if version == 2:
            return _parse_manifest_version_2(stored)
        if not isinstance(version, int):
            raise TypeError(f"version is {version!r}")
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise ValueError(f"{location} is damaged ({error!r}). {MANIFEST_REMEDY}") from None
    raise ValueError(f"{location} is in format {version}. Upgrade lsq_helpers to read it.")


def _parse_manifest_version_1(stored: dict[str, Any]) -> Manifest:
    hashes = WorkHashes(is_version_1=True)
    for key, value in _require_mapping(stored.get("seen", {}), depth=1).items():
        student_id, part_name = key.rsplit("/", 1)
        work_hash, row_hash = value.split(" ")
        if row_hash:
            hashes.graded.setdefault(normalize_id(student_id), {})[part_name] = {
                row_hash: work_hash
            }
        else:
            hashes.shown.setdefault(normalize_id(student_id), {})[part_name] = work_hash
    file_digests = _require_mapping(stored["files"], depth=1)
    paths = map(PurePosixPath, file_digests)
    pages = {path.name: "" for path in paths if path.parent.name in ("feedback", "unconfirmed")}
    return Manifest(str(stored["assignment"]), file_digests, pages, hashes)


def _parse_manifest_version_2(stored: dict[str, Any]) -> Manifest:
    return Manifest(
        str(stored["assignment"]),
        _require_mapping(stored["files"], depth=1),
        _require_mapping(stored["submissions"], depth=1),
        WorkHashes(_require_mapping(stored["shown"], 2), _require_mapping(stored["graded"], 3)),
        _parse_settings(stored["settings"]),
    )


def _parse_settings(stored: dict[str, Any]) -> Settings:
    return Settings(
        column_name=str(stored["column"]),
        late_penalty_percent=float(stored["late_penalty"]),
        due_time=datetime.fromisoformat(stored["due"]) if stored["due"] else None,
        encoding=str(stored["encoding"]),
    )


def _require_mapping(value: Any, depth: int) -> Any:
    """Return `value` if it is strings nested in `depth` levels of dicts."""
    expected_type = dict if depth else str
    if not isinstance(value, expected_type):
        raise TypeError(f"expected {expected_type.__name__}, found {type(value).__name__}")
    if isinstance(value, dict):
        for item in value.values():
            _require_mapping(item, depth - 1)
    return value
