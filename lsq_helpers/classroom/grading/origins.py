"""Reads who submitted each file from the learning platform's name for it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..platforms.base import Origin, Platform
from ..platforms.detection import detect_download
from .class_list import ClassList
from .notices import Cause, Notice
from .scored_files import Submissions


@dataclass(frozen=True)
class Origins:
    """Both mappings are by file name."""

    platform: Platform | None
    origins: Mapping[str, Origin]
    submitter_ids: Mapping[str, str]  # where the roster identifies the submitter
    is_verifiable: bool  # if so, a submitter who is not identified is not on the roster


def find_origins(
    submissions: Submissions, class_list: ClassList, export_platform: Platform | None
) -> Origins:
    typed_ids = {unread.notice.subject: "" for unread in submissions.unread_files}
    typed_ids |= {file.name: file.typed_id for file in submissions.notebooks}
    notebook_ids = {file.name: file.typed_id for file in submissions.notebooks}
    platform = export_platform or detect_download(notebook_ids)
    if platform is None:
        return Origins(None, {}, {}, is_verifiable=False)
    origins, ids_by_submitter = {}, defaultdict(set)
    for name, typed_id in typed_ids.items():
        origin = platform.parse_file_name(name)
        if origin is None or platform.is_metadata_file(name):
            continue
        origins[name] = origin
        student_id = class_list.find_submitter(origin, typed_id)
        if student_id:
            ids_by_submitter[origin.submitter].add(student_id)
    submitter_ids = {
        name: next(iter(ids_by_submitter[origin.submitter]))
        for name, origin in origins.items()
        if len(ids_by_submitter[origin.submitter]) == 1
    }
    # Keys are exact. Names are trusted to be comparable only if most of them match.
    is_anonymous = any(origin.is_anonymous for origin in origins.values())
    has_keys = class_list.has_submitter_keys and not is_anonymous
    is_verifiable = has_keys or 2 * len(submitter_ids) >= len(origins)
    return Origins(platform, origins, submitter_ids, is_verifiable)


def ignore_metadata_files(submissions: Submissions, platform: Platform | None) -> Submissions:
    unread_files, ignored_notices = [], list(submissions.ignored_notices)
    for unread in submissions.unread_files:
        name = unread.notice.subject
        if platform and platform.is_metadata_file(name):
            ignored_notices.append(Notice(name, Cause.IGNORED, f"{platform.name} made this file."))
        else:
            unread_files.append(unread)
    return replace(
        submissions, unread_files=tuple(unread_files), ignored_notices=tuple(ignored_notices)
    )
