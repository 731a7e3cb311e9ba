"""Finds pairs of answers that share unusual code or text. This is evidence, and changes no grade.

An answer is a set of features: short n-grams of its tokens, and the names that it chose. A feature
weighs as many bits as it is surprising in this class, so a common solution weighs almost nothing,
and the handout and the set's solution nothing at all. A pair is listed if it shares most of one
answer's bits, and more bits than chance would give any pair in a class of this size. Identical
answers need fewer bits, if the class's other answers show that students seldom coincide.

Only students who share a rare long n-gram are compared, so the cost is linear in the class size.
"""

import builtins
import functools
import itertools
import keyword
import math
import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.problems import Part, Problem, Text
from lsq_helpers.classroom.schema import RECORD_CALL_PATTERN

from .answer_results import Work
from .key_counts import KeyCounts

CODE_NGRAM_LENGTH = 6
PROSE_NGRAM_LENGTH = 3
INDEX_NGRAM_LENGTHS = (12, 36)
MAX_GROUP_SIZE = 6  # an indexed n-gram or an image that more students have is common
MAX_CANDIDATE_COUNT = 5  # for each student
MIN_SHARED_PROSE_FRACTION = 0.7
MIN_SHARED_CODE_FRACTION = 0.85  # independent code coincides more often
RENAMED_CODE_FACTOR = 2
MARGIN_BITS = 10  # above log2 of the number of pairs
REPEAT_MARGIN_BITS = 5  # for identical answers, above log2 of the number of students
MAX_REPEATED_FRACTION = 0.2  # of the distinct answers; above it, identical ones are no surprise
MAX_TEXT_LENGTH = 10_000

CODE_TOKEN_PATTERN = re.compile(r"\.?[^\W\d]\w*|\d+\.?\d*|\S")
COMMENT_PATTERN = re.compile(r"#.*")
# A formula is one token: the same formula in two proofs is no evidence.
PROSE_TOKEN_PATTERN = re.compile(r"\${1,2}[^$]{1,300}\${1,2}|\w+")
SYMBOL_DEFINITION_PATTERN = re.compile(r"= sp\.(?:symbols|IndexedBase|Function)\(")
RESERVED_NAMES = frozenset([*keyword.kwlist, *dir(builtins), "np", "sp", "lsq"])


class AnswerText(NamedTuple):
    code: str
    prose: str
    image_names: tuple[str, ...] = ()  # digests of the content


@dataclass(frozen=True)
class SimilarPair:
    part_name: str
    student_ids: tuple[str, str]
    shared_bits: float
    shared_fraction: float  # of the bits of the answer that has fewer
    shares_image: bool


class Tokens(NamedTuple):
    code: tuple[str, ...]  # with "name" for each name that the student chose
    names: tuple[str, ...]
    prose: tuple[str, ...]  # including comments


Feature = tuple[str, ...]  # a context, then the token that follows it


def extract_text(part: Part, work: Work) -> AnswerText:
    code_sources = list(work.working_sources)
    code_sources += [cell.source for cell in work.cells if cell.is_code]
    prose_sources = [cell.source for cell in work.cells if not cell.is_code]
    # A plot is the same for every student who draws it, so only pasted images count.
    images = [image for cell in work.cells if not cell.is_code for image in cell.images]
    code_lines = [
        line
        for line in "\n".join(code_sources)[:MAX_TEXT_LENGTH].splitlines()
        if not line.startswith(f"# {part.name}:")
        and not RECORD_CALL_PATTERN.match(line)
        and not SYMBOL_DEFINITION_PATTERN.search(line)
    ]
    return AnswerText(
        "\n".join(code_lines),
        "\n".join(prose_sources)[:MAX_TEXT_LENGTH],
        tuple(image.path.name for image in images if image.path),
    )


def find_similar_pairs(
    assignment: Assignment, part: Part, texts: Mapping[str, AnswerText]
) -> list[SimilarPair]:
    """Return the unusually similar pairs among `texts`, by student ID, the most similar first."""
    kept_names = _list_given_names(part)
    tokenize_text = functools.cache(functools.partial(_tokenize_text, kept_names=kept_names))
    tokens = {student_id: tokenize_text(text) for student_id, text in texts.items()}
    image_pairs = _count_rare_matches(texts, lambda text: set(text.image_names))
    candidates = _find_candidates(tokens) | image_pairs.keys()
    if not candidates:
        return []
    weigher = _FeatureWeigher(tokens.values(), tokenize_text(_get_expected_text(assignment, part)))
    are_repeats_rare = _measure_repeated_fraction(tokens.values()) <= MAX_REPEATED_FRACTION
    min_bits = MARGIN_BITS + math.log2(max(1, math.comb(len(texts), 2)))
    min_repeat_bits = REPEAT_MARGIN_BITS + math.log2(len(texts))
    min_fraction = (
        MIN_SHARED_CODE_FRACTION if isinstance(part, Problem) else MIN_SHARED_PROSE_FRACTION
    )

    pairs = []
    for student_ids in candidates:
        first_tokens, second_tokens = (tokens[student_id] for student_id in student_ids)
        first, second = weigher.weigh_features(first_tokens), weigher.weigh_features(second_tokens)
        shared_bits, fraction = _measure_overlap(first, second)
        # Renaming hides the names, so code with enough shared structure is judged without them.
        structure_bits, structure_fraction = _measure_overlap(*map(_drop_names, (first, second)))
        if structure_bits >= RENAMED_CODE_FACTOR * min_bits:
            fraction = max(fraction, structure_fraction)
        shares_image = student_ids in image_pairs
        is_rare_repeat = are_repeats_rare and first_tokens == second_tokens
        has_enough_bits = shared_bits >= (min_repeat_bits if is_rare_repeat else min_bits)
        if shares_image or (has_enough_bits and fraction >= min_fraction):
            pairs.append(SimilarPair(part.name, student_ids, shared_bits, fraction, shares_image))
    return sorted(pairs, key=lambda pair: (-pair.shared_bits, pair.student_ids))


def _measure_overlap(
    first: Mapping[Feature, float], second: Mapping[Feature, float]
) -> tuple[float, float]:
    """Return the shared bits, and their fraction of the answer that has fewer."""
    shared_bits = math.fsum(first[feature] for feature in first.keys() & second.keys())
    total_bits = min(math.fsum(first.values()), math.fsum(second.values()))
    return shared_bits, shared_bits / max(1, total_bits)


def _drop_names(weights: Mapping[Feature, float]) -> dict[Feature, float]:
    return {feature: bits for feature, bits in weights.items() if len(feature) > 1}


def _measure_repeated_fraction(answers: Collection[Tokens]) -> float:
    """Return the fraction of the distinct answers that more than one student gave."""
    counts = Counter(answers).values()
    return sum(count > 1 for count in counts) / len(counts)


class _FeatureWeigher:
    def __init__(self, answers: Collection[Tokens], expected_tokens: Tokens) -> None:
        self._expected_features = _list_features(expected_tokens)
        self._feature_counts = KeyCounts(map(_list_features, answers))
        self._context_counts = KeyCounts(
            {feature[:-1] for feature in _list_features(tokens)} for tokens in answers
        )

    def weigh_features(self, tokens: Tokens) -> dict[Feature, float]:
        """Return each feature's surprisal given its context, among the students outside a pair."""
        features = list(_list_features(tokens) - self._expected_features)
        counts = self._feature_counts.count_keys(features)
        context_counts = self._context_counts.count_keys([feature[:-1] for feature in features])
        return {
            feature: math.log2((max(context_count - 2, 0) + 1) / (max(count - 2, 0) + 0.5))
            for feature, count, context_count in zip(features, counts, context_counts, strict=True)
        }


def _find_candidates(tokens: Mapping[str, Tokens]) -> set[tuple[str, str]]:
    """Return, for each student, the few pairs that share the most rare long n-grams."""
    match_counts = _count_rare_matches(tokens, _hash_long_ngrams)
    candidates = set()
    candidate_counts: Counter[str] = Counter()
    for pair in sorted(match_counts, key=lambda pair: (-match_counts[pair], pair)):
        if min(candidate_counts[student_id] for student_id in pair) < MAX_CANDIDATE_COUNT:
            candidates.add(pair)
            candidate_counts.update(pair)
    return candidates


def _count_rare_matches[Value](
    answers: Mapping[str, Value], list_keys: Callable[[Value], Collection[Hashable]]
) -> Counter[tuple[str, str]]:
    """Count, for each pair of students, the shared keys that at most MAX_GROUP_SIZE have."""
    key_counts = KeyCounts(map(list_keys, answers.values()))
    match_counts: Counter[tuple[str, str]] = Counter()
    groups: dict[Hashable, tuple[str, ...]] = {}  # only those with members still to come
    for student_id, answer in answers.items():
        keys = list_keys(answer)
        for key, count in zip(keys, key_counts.count_keys(keys), strict=True):
            if 1 < count <= MAX_GROUP_SIZE:
                group = (*groups.pop(key, ()), student_id)
                if len(group) < count:
                    groups[key] = group
                else:
                    match_counts.update(itertools.combinations(group, 2))
    return match_counts


def _list_given_names(part: Part) -> frozenset[str]:
    """Return the names that the answer cell chose. A copier is free to rename all others."""
    if not isinstance(part, Problem):
        return RESERVED_NAMES
    symbols = getattr(part.exercise, "symbols", "")
    source = f"{part.starter_source} {part.exercise.given} {symbols}"
    return RESERVED_NAMES.union(re.findall(r"\w+", source))


def _get_expected_text(assignment: Assignment, part: Part) -> AnswerText:
    statements = "\n".join(item.markdown for item in assignment.items if isinstance(item, Text))
    if isinstance(part, Problem):
        exercise = part.exercise
        return AnswerText(
            f"{exercise.given}\n{part.starter_source}\n{exercise.solution}", statements
        )
    return AnswerText("", f"{statements}\n{part.solution}")


def _tokenize_text(text: AnswerText, kept_names: frozenset[str]) -> Tokens:
    code = list(map(sys.intern, CODE_TOKEN_PATTERN.findall(COMMENT_PATTERN.sub("", text.code))))
    names = {token for token in set(code) - kept_names if token.isidentifier()}
    prose = " ".join([text.prose, *COMMENT_PATTERN.findall(text.code)]).casefold()
    return Tokens(
        tuple("name" if token in names else token for token in code),
        tuple(sorted(names)),
        tuple(sys.intern(token.replace(" ", "")) for token in PROSE_TOKEN_PATTERN.findall(prose)),
    )


def _list_features(tokens: Tokens) -> set[Feature]:
    return {
        *_iterate_ngrams(tokens.code, CODE_NGRAM_LENGTH),
        *_iterate_ngrams(tokens.prose, PROSE_NGRAM_LENGTH),
        *((name,) for name in tokens.names),
    }


def _hash_long_ngrams(tokens: Tokens) -> set[int]:
    hashes = {hash(tokens)}
    for sequence in (tokens.code, tokens.prose):
        for length in INDEX_NGRAM_LENGTHS:
            hashes.update(map(hash, _iterate_ngrams(sequence, length)))
    return hashes


def _iterate_ngrams(tokens: tuple[str, ...], length: int) -> Iterator[tuple[str, ...]]:
    return (tokens[start : start + length] for start in range(len(tokens) - length + 1))
