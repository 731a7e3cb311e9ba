"""Finds the unread files, such as a photograph of a proof, that may belong with each notebook."""

import re
from collections import defaultdict
from collections.abc import Mapping

from ..platforms.base import Origin
from .scored_files import ScoredFile, Submissions, UnreadFile


def find_separate_files(
    submissions: Submissions, origins: Mapping[str, Origin]
) -> dict[ScoredFile, list[UnreadFile]]:
    """Match by submitter, or else by the longest common prefix and by a typed ID in the name.

    A name that matches nobody could be anyone's, unless it is a notebook and so stands alone.
    """
    unread_names = [unread.notice.subject for unread in submissions.unread_files]
    unread_prefixes = {prefix for name in unread_names for prefix in _list_prefixes(name)}
    notebooks_by_prefix, notebooks_by_id = defaultdict(list), defaultdict(list)
    notebooks_by_submitter = defaultdict(list)
    for notebook in submissions.notebooks:
        if notebook.name in origins:
            notebooks_by_submitter[origins[notebook.name].submitter].append(notebook)
        notebooks_by_id[notebook.typed_id].append(notebook)
        for prefix in unread_prefixes.intersection(_list_prefixes(notebook.name)):
            notebooks_by_prefix[prefix].append(notebook)
    separate_files: dict[ScoredFile, list[UnreadFile]] = defaultdict(list)
    for unread in submissions.unread_files:
        name = unread.notice.subject
        if name in origins:
            for notebook in notebooks_by_submitter[origins[name].submitter]:
                separate_files[notebook].append(unread)
            continue
        prefixes = [prefix for prefix in _list_prefixes(name) if prefix in notebooks_by_prefix]
        notebooks = set(notebooks_by_prefix[prefixes[-1]]) if prefixes else set()
        if name.endswith(".ipynb") and len(notebooks) >= max(len(submissions.notebooks), 2):
            notebooks = set()
        for word in re.split(r"[\W_]+", name.casefold()):
            notebooks.update(notebooks_by_id.get(word, ()))
        for notebook in notebooks:
            separate_files[notebook].append(unread)
    return separate_files


def _list_prefixes(name: str) -> list[str]:
    return ["", *(name[: separator.start()] for separator in re.finditer(r"[/_. ]", name))]
