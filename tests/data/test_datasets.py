"""The bundled data sets."""

import pytest

import lsq_helpers as lsq
from lsq_helpers.data.datasets import DATA_DIRECTORY


@pytest.mark.parametrize("name", sorted(path.stem for path in DATA_DIRECTORY.glob("*.csv")))
def test_data_set_has_source_and_units(name):
    table = lsq.load(name)
    assert table.attrs["source"]
    assert set(table.attrs["units"]) == set(table.select_dtypes("number"))
    assert name in lsq.load.__doc__


def test_load_lists_names_when_name_is_unknown():
    with pytest.raises(ValueError, match="'anscomb'.* anscombe"):
        lsq.load("anscomb")
