"""Finding an exercise by name."""

import subprocess
import sys

import numpy as np
import pytest

from lsq_helpers import check


def test_mistyped_name_suggests_the_closest():
    with pytest.raises(ValueError, match="'Varience'.*'variance'"):
        check("Varience", np.var)
    with pytest.raises(ValueError, match="name must be text"):
        check(np.var, "variance")


@pytest.mark.slow
def test_check_imports_no_later_lesson_and_no_heavy_library():
    code = """
import sys, numpy, lsq_helpers as lsq
assert lsq.check("variance", numpy.var).passed
assert not lsq.check("one_wild_reading", ...).passed
assert not {"lsq_helpers.lessons.lesson03.exercises", "sympy", "matplotlib"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
