from datetime import UTC, datetime

import pytest

from lsq_helpers.lab_report import Form


@pytest.fixture(scope="session")
def upload_file():
    """Return a function that uploads text to a form, by default a new one, and returns the form."""

    def upload(text, name="lab.csv", form=None):
        form = form or Form()
        content = memoryview(text if isinstance(text, bytes) else text.encode())
        details = {"type": "", "size": len(content), "last_modified": datetime.now(UTC)}
        form.file.upload.value = ({"name": name, "content": content} | details,)
        return form

    return upload
