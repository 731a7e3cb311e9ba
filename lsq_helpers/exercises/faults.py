"""The reasons why an answer has no value, and their messages."""

from dataclasses import dataclass

from .remedies import find_remedy

MAX_ENTRY_COUNT = 100_000
MAX_QUOTE_LENGTH = 300

# The keys are stored in homework records, so they must not be renamed.
FAULT_MESSAGES = {
    "blank": "Replace each `...` with your answer, then run the cell again.",
    "nothing": "There is no value, only `None`. A function must `return` its result: "
    "`print` only shows it.",
    "type": "A value of type {} was found where numbers were expected.",
    "text": "{} is text. Leave out the quotation marks, and any unit.",
    "set": "Curly brackets make a set, which forgets order and repeats. Use square brackets.",
    "symbolic": "A number was expected, but the value still holds the symbols {}.",
    "complex": "The value is a complex number. Look for the square root of something negative.",
    "large": f"The value has more than {MAX_ENTRY_COUNT:,} entries, far more than were asked for.",
    "timeout": "The answer did not finish within a few seconds. Look for a loop that never ends, "
    "or for work that is repeated many times.",
    "overflow": "The formula's value is too large to compute. Look for a power of a power.",
    "forbidden": "Your function calls the ready-made routine {}. Build it from the formula.",
    "not callable": "This asks for a function. Pass its name alone, without calling it.",
    "arguments": "Your function must take {} argument(s), in the order that the question gives.",
    "raises": "Your function stops with {}.",
    "cell": "The cell stops with {}.",
    "changes input": "Your function changes the data passed to it. Work on a copy: "
    "`x = x - c` makes one, while `x -= c` and `x.sort()` do not.",
    "not a formula": "A SymPy expression was expected, not a value of type {}.",
    "equation": "Give an expression, not an equation or a comparison.",
    "unevaluated": "The formula still holds an unevaluated {}. Carry that step out.",
    "symbol": "Your formula uses {}, which the question does not allow.",
    "needs index": "{} stands for a whole list of values, so it needs an index.",
    "loose index": "The index {} appears outside any sum over it.",
    "index": "{} does not exist: indices are whole numbers that start at 1.",
    "limits": "The limits of a sum must be whole numbers, such as 1 and N.",
    "option": "{} is not one of the options.",
    "condition": "The answer does not meet the condition {}.",
}


@dataclass
class Fault(Exception):
    """Why an answer has no value. `kind` is a key of FAULT_MESSAGES.

    `detail` may be a student's text, so messages show it only in a code span.
    """

    kind: str
    detail: str = ""

    @property
    def message(self) -> str:
        description = FAULT_MESSAGES[self.kind].format(format_code_span(self.detail))
        remedy = find_remedy(self.detail) if self.kind in ("raises", "cell") else ""
        return f"{description} {remedy}".strip()


def format_code_span(text: str) -> str:
    """Return `text` as a one-line Markdown code span, inside which no markup takes effect."""
    text = " ".join(text.replace("`", "'").split())
    if not text:
        return "nothing"
    if len(text) > MAX_QUOTE_LENGTH:
        text = text[:MAX_QUOTE_LENGTH] + "…"
    return f"`{text}`"
