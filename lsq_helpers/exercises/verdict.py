"""The result of judging one answer."""

from typing import Literal, NamedTuple

from .faults import Fault


class Verdict(NamedTuple):
    status: Literal["right", "wrong", "unanswered"]
    message: str
    cause: str = ""  # equal for all answers with this mistake; empty if it is not recognised


RIGHT = Verdict("right", "")
UNANSWERED = Verdict("unanswered", Fault("blank").message)


def create_mistake_verdict(message: str) -> Verdict:
    """Return the verdict for a recognised mistake, whose `message` is also its cause."""
    return Verdict("wrong", message, message)
