"""A synthetic class's answers to a function, a formula and a proof of set 1, with planted copies.

Independent students choose at random among the same few methods, names and phrases, and earlier
choices are the more popular. Run `python -m tests.classroom.grading.synthetic_answers` for the
hits and false alarms that docs/marking.md reports.
"""

import itertools
import random
import re
import time
from collections import Counter

from lsq_helpers.classroom.authoring.sets import locate_set, read_set
from lsq_helpers.classroom.grading.similarity import AnswerText, find_similar_pairs

ASSIGNMENT = read_set(locate_set("1"))
PARTS = {part.name: part for part in ASSIGNMENT.parts}
LOCAL_NAMES = {
    "COUNT": ["n", "N", "total", "n_total", "size"],
    "MEAN": ["mean", "m", "mu", "xbar", "pooled_mean"],
    "LEFT": ["first", "a", "s1", "part1", "within"],
    "RIGHT": ["second", "b", "s2", "part2", "between"],
    "RESULT": ["var", "result", "v", "answer"],
}
MEAN_LINE = "MEAN = {(n1*mean1 + n2*mean2)|(mean1*n1 + mean2*n2)} / {COUNT|(n1 + n2)}"
CODE_TEMPLATES = [
    [
        MEAN_LINE,
        "LEFT = {n1*(var1 + (mean1 - MEAN)**2)|n1*var1 + n1*(mean1 - MEAN)**2|"
        "(var1 + (MEAN - mean1)**2)*n1}",
        "RIGHT = {n2*(var2 + (mean2 - MEAN)**2)|n2*var2 + n2*(mean2 - MEAN)**2|"
        "(var2 + (MEAN - mean2)**2)*n2}",
        "RESULT = {(LEFT + RIGHT)/COUNT|(LEFT + RIGHT)/(n1 + n2)|LEFT/COUNT + RIGHT/COUNT}",
    ],
    [
        MEAN_LINE,
        "LEFT = {n1*(var1 + mean1**2)|(var1 + mean1**2)*n1|n1*(mean1*mean1 + var1)}",
        "RIGHT = {n2*(var2 + mean2**2)|(var2 + mean2**2)*n2|n2*(mean2*mean2 + var2)}",
        "RESULT = (LEFT + RIGHT)/COUNT - {MEAN**2|MEAN*MEAN|np.square(MEAN)}",
    ],
    [
        "LEFT = {(n1*var1 + n2*var2)/COUNT|n1/COUNT*var1 + n2/COUNT*var2|"
        "np.average([var1, var2], weights=[n1, n2])}",
        "RIGHT = {n1*n2*(mean1 - mean2)**2/COUNT**2|(mean2 - mean1)**2*n1*n2/(COUNT*COUNT)|"
        "(n1/COUNT)*(n2/COUNT)*(mean1 - mean2)**2}",
        "RESULT = {LEFT + RIGHT|RIGHT + LEFT|float(LEFT + RIGHT)}",
    ],
]
FORMULA_TEMPLATES = [
    [
        "raised = {E - CROSS + SQUARE|E + SQUARE - CROSS|SQUARE - CROSS + E}",
        "lowest = {E - N*rbar**2|raised.subs(c, rbar)|E - rbar**2*N|-N*rbar**2 + E}",
    ],
    [
        "raised = {E + N*(c**2 - 2*c*rbar)|E + N*c*(c - 2*rbar)|E - N*c*(2*rbar - c)|"
        "E - N*rbar**2 + N*(c - rbar)**2}",
        "lowest = {E - N*rbar**2|raised.subs(c, rbar)|sp.simplify(raised.subs(c, rbar))}",
    ],
    [
        "raised = {E - CROSS + SQUARE|E + SQUARE - CROSS|SQUARE - CROSS + E}",
        "BEST = {sp.solve(sp.diff(raised, c), c)[0]|sp.solve(raised.diff(c), c)[0]|rbar}",
        "lowest = {raised.subs(c, BEST)|sp.simplify(raised.subs(c, BEST))|"
        "raised.subs(c, BEST).expand()}",
    ],
]
FORMULA_TERMS = {
    "CROSS": ["2*c*N*rbar", "2*N*c*rbar", "2*N*rbar*c", "2*c*rbar*N", "2*c*(N*rbar)"],
    "SQUARE": ["N*c**2", "c**2*N", "N*c*c"],
    "BEST": ["best", "c_min", "c0", "best_c", "c_star"],
}
PROOF_SENTENCES = [
    "{Let|Put|Define|Write|Set} {$d_n = abs(x_n - m)$|$d_i = abs(x_i - m)$|"
    "$d_n$ for the distances} {as in the hint|for each point|for every measurement|"
    "as suggested|throughout}.",
    "{Then|Now|So|Clearly|Note that} the {left side|mean absolute deviation|first quantity} "
    "{is|equals|is just|is exactly} the {mean|average} of {these|the distances|those numbers}.",
    "{A variance|The variance|Any variance|Their variance} {is never negative|cannot be negative|"
    "is at least zero|is non-negative} {because|since|as} it {is a mean of squares|"
    "is a sum of squares|averages squared terms|only involves squares}.",
    "{Expanding|Multiplying out|By the shortcut formula|From lesson 2}, {we get|we have|it follows "
    "that|this gives} {$s^2 - d^2 >= 0$|$d^2 <= s^2$|$0 <= s^2 - d^2$}, {and taking roots|"
    "and a square root|so rooting both sides} {gives|proves|yields} the {result|claim|inequality}.",
    "{Equality holds|The sides are equal|We get equality|They agree} {when|exactly when|"
    "only if|iff} {all the|the|every one of the} distances "
    "{are equal|are the same|coincide|do not vary}.",
    "{That means|In that case|This happens if|Hence} the {data|values|points|readings} "
    "{are all equal|are constant|are identical} or {take two values|sit at two places|"
    "split into two groups} {equally often|in equal numbers|of the same size|half and half}.",
]


def choose_popular(options, generator):
    return generator.choices(options, [1 / rank for rank in range(1, len(options) + 1)])[0]


def expand_template(template, generator):
    return re.sub(
        r"\{(.*?)\}", lambda match: choose_popular(match[1].split("|"), generator), template
    )


def generate_function(generator):
    """Return lines in which the local names are still the keys of LOCAL_NAMES."""
    lines = ["COUNT = n1 + n2", *choose_popular(CODE_TEMPLATES, generator), "return RESULT"]
    if generator.random() < 0.5:
        lines[-2:] = [lines[-2].replace("RESULT =", "return")]
    return [expand_template(line, generator) for line in lines]


def format_function(lines, generator):
    source = "\n    ".join([PARTS["pooling"].starter_source.splitlines()[0], *lines])
    for placeholder, names in LOCAL_NAMES.items():
        source = source.replace(placeholder, choose_popular(names, generator))
    return AnswerText(source, "")


def generate_formula(generator):
    source = expand_template("\n".join(choose_popular(FORMULA_TEMPLATES, generator)), generator)
    for placeholder, terms in FORMULA_TERMS.items():
        source = source.replace(placeholder, choose_popular(terms, generator))
    return source


def disguise_formula(source):
    renamed = re.sub(rf"\b({'|'.join(FORMULA_TERMS['BEST'])})\b", "my_c", source)
    return f"# my method\n{renamed.replace('*', ' * ').replace('*  *', '**')}"


def generate_proof(generator):
    sentences = [sentence for sentence in PROOF_SENTENCES if generator.random() < 0.9]
    return [expand_template(sentence, generator) for sentence in sentences]


def generate_class(student_count, seed):
    """Return each part's texts by student ID, and the kind of each planted copy.

    One student in 10 copies. A disguised function or formula has new names and a comment; a
    disguised proof has one sentence rewritten.
    """
    generator = random.Random(seed)
    functions = [generate_function(generator) for _ in range(student_count)]
    proofs = [generate_proof(generator) for _ in range(student_count)]
    code_texts = [format_function(lines, generator) for lines in functions]
    copies = {}
    for author, kind in zip(
        range(0, student_count, 10), itertools.cycle(["verbatim", "disguised"])
    ):
        copier = author + 1
        code_texts[copier], proofs[copier] = code_texts[author], list(proofs[author])
        if kind == "disguised":
            code_texts[copier] = format_function(["# my method", *functions[author]], generator)
            proofs[copier][-1] = expand_template(PROOF_SENTENCES[-1], generator)
        copies[str(author), str(copier)] = kind
    formulas = [generate_formula(generator) for _ in range(student_count)]
    for (author, copier), kind in copies.items():
        source = formulas[int(author)]
        formulas[int(copier)] = disguise_formula(source) if kind == "disguised" else source
    texts = {
        "pooling": {str(index): text for index, text in enumerate(code_texts)},
        "sliding": {str(index): AnswerText(text, "") for index, text in enumerate(formulas)},
        "inequality": {
            str(index): AnswerText("", " ".join(proof)) for index, proof in enumerate(proofs)
        },
    }
    return texts, copies


def count_detections(student_count, seed):
    texts, copies = generate_class(student_count, seed)
    counts = Counter()
    for part_name, part_texts in texts.items():
        for pair in find_similar_pairs(ASSIGNMENT, PARTS[part_name], part_texts):
            counts[part_name, copies.get(pair.student_ids, "false alarm")] += 1
    return counts


if __name__ == "__main__":
    for class_size, class_count in ((30, 20), (300, 10), (3000, 1)):
        start_time = time.process_time()
        totals = sum(
            (count_detections(class_size, 200 + seed) for seed in range(class_count)), Counter()
        )
        seconds = (time.process_time() - start_time) / class_count
        print(
            f"{class_count} classes of {class_size}, {seconds:.2f} s each:", sorted(totals.items())
        )
