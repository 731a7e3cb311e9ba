"""The examples in docs/writing-exercises.md."""

import pytest

from tests.exercises.declaration_rules import assert_valid_declaration
from tests.exercises.examples import EXAMPLES


@pytest.mark.parametrize("name", EXAMPLES)
def test_manual_example_is_a_valid_declaration(name):
    assert_valid_declaration(EXAMPLES[name])
