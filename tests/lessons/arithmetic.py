"""Checks the numerical equations in a worked solution, by evaluating their LaTeX."""

import itertools
import math
import re

FORMULA_PATTERN = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)
RELATION_PATTERN = re.compile(r"(=|\\approx)")
ARITHMETIC_PATTERN = re.compile(r"(?:[-+*/().\d\s]|sqrt)+")
REPLACEMENTS = {
    r"\\frac\{([^{}]*)\}\{([^{}]*)\}": r"((\1) / (\2))",
    r"\\sqrt\{([^{}]*)\}": r"sqrt(\1)",
    r"\^\{([^{}]*)\}": r"**(\1)",
    r"\^(\d)": r"**\1",
    r"\\cdot|\\times": "*",
    r"(?<=[\d)])\s*(?=\(|sqrt)": "*",
}


def evaluate_latex(latex):
    """Return the value of `latex`, or None if it holds anything but numbers and operators."""
    source, previous = " ".join(latex.split()).rstrip(".,"), None
    while source != previous:
        previous = source
        for pattern, replacement in REPLACEMENTS.items():
            source = re.sub(pattern, replacement, source)
    if not ARITHMETIC_PATTERN.fullmatch(source):
        return None
    return eval(source, {"sqrt": math.sqrt})


def count_verified_equations(markdown):
    """Assert that each equation between two numerical sides is true, and return their count."""
    count = 0
    for display, inline in FORMULA_PATTERN.findall(markdown):
        segments = RELATION_PATTERN.split(display or inline)
        side_pairs = itertools.pairwise(segments[::2])
        for relation, (left, right) in zip(segments[1::2], side_pairs, strict=True):
            actual, stated = evaluate_latex(left), evaluate_latex(right)
            if actual is None or stated is None:
                continue
            tolerance = 1e-9 * max(1, abs(actual))
            if relation != "=":  # the stated digits, and the rounding of the displayed inputs
                decimals = len(right.strip().rstrip(".,").partition(".")[2])
                tolerance = 0.5 * 10**-decimals + 1e-3 * abs(actual)
            assert abs(actual - stated) <= tolerance, f"{left} {relation} {right}"
            count += 1
    return count
