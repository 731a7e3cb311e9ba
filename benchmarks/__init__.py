"""Speed, measured side by side with the alternatives."""

import os

# uv compiles no bytecode, so with this variable each timed process would compile every library.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
