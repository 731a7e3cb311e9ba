"""The docstrings' examples assume the imports with which every lesson starts."""

import numpy as np
import pytest

import lsq_helpers as lsq


@pytest.fixture(autouse=True)
def add_doctest_imports(doctest_namespace):
    doctest_namespace.update(lsq=lsq, np=np)
