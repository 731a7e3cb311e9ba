"""Similar answers are listed as evidence, and common ones are not."""

import random
import re
from collections import Counter

from lsq_helpers.classroom.grading import similarity
from lsq_helpers.classroom.grading.key_counts import KeyCounts
from lsq_helpers.classroom.grading.similarity import AnswerText, find_similar_pairs
from tests.classroom.grading.synthetic_answers import (
    ASSIGNMENT,
    PARTS,
    count_detections,
    format_function,
    generate_class,
    generate_function,
)

UNUSUAL_FUNCTION = """
def pooled_variance(n1, mean1, var1, n2, mean2, var2):
    sums = [0, 0, 0]
    for size, centre, spread in zip((n1, n2), (mean1, mean2), (var1, var2)):
        for power, moment in enumerate([1, centre, spread + pow(centre, 2)]):
            sums[power] += size * moment
    return abs(sums[2] / sums[0] - pow(sums[1] / sums[0], 2))
"""


def list_pairs(part_name, texts):
    return [pair.student_ids for pair in find_similar_pairs(ASSIGNMENT, PARTS[part_name], texts)]


def test_renamed_and_reformatted_function_is_listed_first():
    generator = random.Random(1)
    texts = {str(i): format_function(generate_function(generator), generator) for i in range(100)}
    disguised = re.sub(r"\b(sums|size|centre|spread|power|moment)\b", r"my_\1", UNUSUAL_FUNCTION)
    disguised = disguised.replace(", ", ",")
    texts |= {"author": AnswerText(UNUSUAL_FUNCTION, ""), "copier": AnswerText(disguised, "")}
    assert list_pairs("pooling", texts)[0] == ("author", "copier")


def test_solution_handout_and_common_answers_are_not_listed():
    part = PARTS["pooling"]
    sources = [part.exercise.solution] * 2 + [part.starter_source] * 2 + [UNUSUAL_FUNCTION] * 8
    texts = {str(index): AnswerText(source, "") for index, source in enumerate(sources)}
    assert list_pairs("pooling", texts) == []


def test_same_pasted_image_is_listed():
    images = {"a": ("1.png",), "b": ("2.png",), "c": ("1.png",)}
    texts = {student_id: AnswerText("", "", names) for student_id, names in images.items()}
    assert list_pairs("inequality", texts) == [("a", "c")]


def test_every_verbatim_proof_is_found_with_few_false_alarms():
    counts = count_detections(300, seed=7)
    assert counts["inequality", "verbatim"] == 15
    assert counts["inequality", "false alarm"] + counts["pooling", "false alarm"] <= 5


def test_identical_short_answers_are_listed_only_where_repeats_are_rare():
    counts = count_detections(300, seed=8)
    assert counts["pooling", "verbatim"] >= 12  # of 15
    # Hundreds of pairs have the same formula by chance.
    assert counts["sliding", "false alarm"] == 0


def test_key_counts_equal_those_of_counter():
    generator = random.Random(0)
    key_sets = [{("a", str(generator.randrange(50))) for _ in range(9)} for _ in range(30)]
    expected = Counter(key for keys in key_sets for key in keys)
    keys = [*expected, ("absent",)]
    assert KeyCounts(key_sets).count_keys(keys) == [expected[key] for key in keys]
    assert KeyCounts([]).count_keys(keys[:1]) == [0]


def test_comparison_count_is_linear_in_the_class_size(monkeypatch):
    candidates = set()
    find_candidates = similarity._find_candidates

    def record_candidates(tokens):
        candidates.update(find_candidates(tokens))
        return candidates

    monkeypatch.setattr(similarity, "_find_candidates", record_candidates)
    list_pairs("inequality", generate_class(600, seed=0)[0]["inequality"])
    assert 60 <= len(candidates) <= 600 * similarity.MAX_CANDIDATE_COUNT
