"""Remedies for the Python errors that beginners commonly cause."""

import keyword
import re

POWER = "In Python `^` is not a power. A power is `x**2`."
MISSING_OPERATOR = "is a * missing?"

# Each key is a regular expression over the result of format_error. The first match applies.
REMEDIES = {
    r"bitwise_xor|for \^": POWER,
    rf"object is not callable|invalid \w+ literal|{re.escape(MISSING_OPERATOR)}": (
        "A product needs its `*`, as in `2 * x` and `a * (x + 1)`."
    ),
    r"^SyntaxError.*(never closed|unmatched|does not match|incomplete input|forgot a comma)": (
        "Check that each opening bracket has a closing bracket of the same kind."
    ),
    r"^NameError: name '(lsq|np|sp|sums|figures)'": (
        "The cells above have not been run since the kernel started. "
        "Choose *Run → Run All Above Selected Cell*, then run this cell."
    ),
    r"^NameError": (
        "Check the spelling. A product needs its `*`, a word or letter that you choose "
        "needs quotation marks, and a name from the lesson needs its cell to have been run."
    ),
    r"^IndexError: only integers|^TypeError.*indices must be integers": (
        "An array or list of numbers takes only an integer index. In a formula, index the "
        "symbol that the question names, such as `X[n]`: `x` and `X` are different names."
    ),
    r"^IndexError.*out of (range|bounds)": (
        "Python counts from 0, so the last of `N` values is `x[N - 1]`."
    ),
    r"^TypeError.*(method|function)'": (
        "A function is named but not called: write `x.mean()`, with its brackets."
    ),
    r"math domain error|expected a (nonnegative|positive) input": (
        "Look for the root or logarithm of a negative number."
    ),
}

STRING_OR_COMMENT = re.compile(r"""\w*("[^"]*"|'[^']*')|#.*""")
KEYWORD = re.compile(rf"\b({'|'.join(keyword.kwlist)})\b")
ADJACENT_OPERANDS = re.compile(r"[)\]]\s*\w|\w\s+\w")


def format_error(error: BaseException) -> str:
    """Return the type name and message of `error`."""
    # CPython raises a private subclass of SyntaxError for an unfinished statement.
    type_name = type(error).__name__.replace("_IncompleteInput", "Syntax")
    if isinstance(error, SyntaxError) and has_implicit_product(error):
        return f"{type_name}: invalid syntax in line {error.lineno}; {MISSING_OPERATOR}"
    if isinstance(error, SyntaxError) and error.lineno:  # str(error) names a temporary file
        return f"{type_name}: {error.msg} (line {error.lineno})"
    return f"{type_name}: {error}"


def has_implicit_product(error: SyntaxError) -> bool:
    """Return whether the line of `error` has two operands with no operator, as in `(N-1)d`."""
    if not str(error.msg).startswith("invalid syntax"):
        return False
    code = KEYWORD.sub(";", STRING_OR_COMMENT.sub(";", error.text or ""))
    return ADJACENT_OPERANDS.search(code) is not None


def find_remedy(error: str) -> str:
    """Return the remedy for the text `error`, or "" if none is known."""
    return next((text for pattern, text in REMEDIES.items() if re.search(pattern, error)), "")
