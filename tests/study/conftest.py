import pytest

from tests.study.kernel import start_kernel


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with start_kernel() as kernel:
        yield kernel
