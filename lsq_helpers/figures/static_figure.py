"""A matplotlib figure with alt text, which can be displayed in a notebook or saved."""

import os
from base64 import b64encode
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from PIL import Image

PIXELS_PER_INCH = 100  # in CSS pixels
PIXEL_RATIO = 1.5  # image pixels per CSS pixel

# matplotlib's font has no Chinese, Japanese or Korean. These come with Windows, macOS or Linux.
_FALLBACK_FONTS = {
    "Microsoft YaHei",
    "Malgun Gothic",
    "Arial Unicode MS",
    "Noto Sans CJK JP",
    "Droid Sans Fallback",
}
FONTS = ["DejaVu Sans", *sorted(_FALLBACK_FONTS.intersection(fontManager.get_font_names()))]

MimeBundle = tuple[dict[str, Any], dict[str, Any]]


class StaticFigure:
    """A matplotlib `figure`, and its description `alt` for screen readers."""

    def __init__(self, figure: Figure, alt: str) -> None:
        if not alt.strip():
            raise ValueError("alt is empty. Pass a sentence that says what the figure shows.")
        self.figure, self.alt = figure, alt

    def to_bytes(self, file_format: str = "png") -> bytes:
        """Return the contents of a "png" or "pdf" file, at 300 dpi."""
        if file_format not in ("png", "pdf"):
            raise ValueError(f"The file format {file_format!r} is not supported. Use png or pdf.")
        buffer = BytesIO()
        self.figure.savefig(buffer, format=file_format, dpi=300)
        return buffer.getvalue()

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Write the figure to a file.

        Parameters
        ----------
        path : str or Path
            The file name. Its suffix, ".png" or ".pdf", selects the format.
        overwrite : bool
            Whether to replace an existing file. By default that raises ValueError.

        Examples
        --------
        >>> import tempfile
        >>> import lsq_helpers as lsq
        >>> with tempfile.TemporaryDirectory() as directory:
        ...     path = Path(directory, "fit.pdf")
        ...     lsq.fit_line([0, 1, 2], [1, 3, 4]).plot().save(path)
        ...     path.read_bytes()[:4]
        b'%PDF'
        """
        path = Path(path)
        contents = self.to_bytes(path.suffix.lower().removeprefix("."))
        if path.exists() and not overwrite:
            raise ValueError(f"{path} exists already. Choose another name, or pass overwrite=True.")
        path.write_bytes(contents)

    def __repr__(self) -> str:
        return f"<Figure: {self.alt}>"

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        data, metadata = self.create_png_bundle()
        if os.environ.get("LSQ_VECTOR_FIGURES"):  # set by the Present command, for any screen size
            buffer = StringIO()
            self.figure.savefig(buffer, format="svg", metadata={"Date": None})
            data["image/svg+xml"] = buffer.getvalue()
            metadata["image/svg+xml"] = metadata["image/png"]
        return data, metadata

    def create_png_bundle(self) -> MimeBundle:
        """Return the data and metadata of a notebook output with a PNG image."""
        self.figure.set_dpi(PIXELS_PER_INCH * PIXEL_RATIO)
        pixels, size = FigureCanvasAgg(self.figure).print_to_buffer()  # type: ignore[no-untyped-call]
        image = Image.frombuffer("RGBA", size, pixels).convert("RGB")
        # An indexed palette makes the file a third of the size.
        image = image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        buffer = BytesIO()
        image.save(buffer, "png")
        data = {"text/plain": repr(self), "image/png": b64encode(buffer.getvalue()).decode()}
        return data, {"image/png": {"alt": self.alt, "width": round(size[0] / PIXEL_RATIO)}}
