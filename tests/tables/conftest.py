import pytest

import lsq_helpers as lsq


@pytest.fixture(scope="session")
def read_content(tmp_path_factory):
    """Return a function that writes text or bytes to lab.csv and calls read_table on it."""
    path = tmp_path_factory.mktemp("tables") / "lab.csv"

    def write_and_read(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return lsq.read_table(path, **options)

    return write_and_read
