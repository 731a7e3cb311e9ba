"""The site's JupyterLite, used through either browser."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from tests.publishing.browsers import ChromiumTab, FirefoxTab, Point, wait_until

PANEL = "window.jupyterapp?.shell.currentWidget"
SELECTED = ".jp-Cell.lsq-test"
HANDLE = f"{SELECTED} .lsq-canvas > svg [tabindex]"
HAS_ELEMENT = "selector => !!document.querySelector(selector)"
GET_DRAWING = f"""() => [...document.querySelectorAll(
    "{SELECTED} :is(.lsq-readout, .lsq-canvas [aria-hidden])"
)].map(part => part.innerHTML).join()"""
FIND_CENTER = """async ([selector, text]) => {
    const element = [...document.querySelectorAll(selector)].find(
        candidate => candidate.textContent.includes(text));
    element?.scrollIntoView({block: "center", behavior: "instant"});
    await new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const box = element?.getBoundingClientRect();
    if (!box?.width) return null;
    const center = [box.x + box.width / 2, box.y + box.height / 2];
    return center;
}"""


class SitePage:
    def __init__(self, tab: ChromiumTab | FirefoxTab, site_url: str) -> None:
        self.tab = tab
        self.site_url = site_url

    def wait_for(self, function: str, argument: Any = None) -> Any:
        return wait_until(lambda: self.tab.evaluate(function, argument), self.tab.sleep)

    def wait_for_text(self, selector: str, text: str) -> str:
        """Return the whole text of the first element of `selector` that contains `text`."""
        return self.wait_for(  # type: ignore[no-any-return]
            """([selector, text]) => [...document.querySelectorAll(selector)]
                .map(element => element.textContent).find(content => content.includes(text))""",
            [selector, text],
        )

    def open_notebook(self, file_name: str) -> None:
        """Follow the notebook's link, and wait for the document but not for its kernel."""
        self.tab.open_url(f"{self.site_url}lite/lab/index.html?path={quote(file_name)}")
        self.tab.evaluate("() => localStorage.setItem('lsq-ask-predictions', 'false')")
        self.wait_for(f"() => {PANEL}?.context?.isReady && {PANEL}.content.isVisible")
        self.wait_for(
            "() => !document.querySelector('#jupyterlite-loading-indicator:not(.hidden)')"
        )

    def open_new_notebook(self) -> None:
        self.tab.open_url(f"{self.site_url}lite/lab/index.html")
        self.wait_for("() => document.getElementById('lsq-loading').hidden")
        self.tab.evaluate(
            """async () => {
                await jupyterapp.commands.execute("notebook:create-new", {kernelName: "python"});
            }"""
        )
        self.wait_for(f"() => {PANEL}?.context?.isReady")

    def run_code(self, source: str) -> str:
        """Run `source` in a new last cell, after all queued cells, and return its text output."""
        outputs = self.tab.evaluate(
            f"""async source => {{
                const {{content, model, sessionContext}} = {PANEL};
                await sessionContext.ready;
                const index = model.cells.length;
                model.sharedModel.insertCell(index, {{cell_type: "code", source}});
                content.deselectAll();
                content.activeCellIndex = index;
                await jupyterapp.commands.execute("notebook:run-cell");
                return model.cells.get(index).toJSON().outputs;
            }}""",
            source,
        )
        errors = [output for output in outputs if output["output_type"] == "error"]
        assert not errors, "\n".join(errors[0]["traceback"])
        texts = [output.get("text") or output["data"].get("text/plain", "") for output in outputs]
        return "".join("".join(text) for text in texts)

    def list_cells(self) -> Any:
        return self.tab.evaluate(f"() => {PANEL}.model.toJSON().cells")

    def list_sources(self) -> list[str]:
        return [cell["source"] for cell in self.list_cells()]

    def list_errors(self) -> list[str]:
        outputs = (output for cell in self.list_cells() for output in cell.get("outputs", []))
        return [output["evalue"] for output in outputs if output["output_type"] == "error"]

    def read_stored_notebook(self, path: str) -> Any:
        function = "path => jupyterapp.serviceManager.contents.get(path, {content: true})"
        return self.tab.evaluate(function, path)["content"]

    def set_sources(self, sources: dict[int, str]) -> None:
        """Replace the source of the cell at each index."""
        self.tab.evaluate(
            f"""sources => Object.entries(sources).forEach(([index, source]) =>
                {PANEL}.model.cells.get(Number(index)).sharedModel.setSource(source))""",
            {str(index): source for index, source in sources.items()},
        )

    def wait_for_autosave(self) -> None:
        self.wait_for(f"() => !{PANEL}.model.dirty")

    def select_cell(self, text: str) -> None:
        """Scroll to the last cell whose source contains `text`, and make it match SELECTED."""
        self.tab.evaluate(
            f"""async text => {{
                const {{content}} = {PANEL};
                const cell = content.widgets.findLast(
                    cell => cell.model.sharedModel.source.includes(text));
                content.widgets.forEach(other => other.toggleClass("lsq-test", other === cell));
                await content.scrollToCell(cell, "start");
            }}""",
            text,
        )

    def move_figure(self, source_text: str) -> None:
        """Drag a handle or a slider of a cell's live figure, and wait for Python to redraw it."""

        def has_figure() -> bool:
            self.select_cell(source_text)
            return bool(self.tab.evaluate(HAS_ELEMENT, f"{SELECTED} .lsq-readout span"))

        def has_moved() -> bool:
            if self.tab.evaluate(GET_DRAWING) != initial_drawing:
                return True
            # Repeated, because the notebook may scroll between measuring and dragging.
            self.select_cell(source_text)
            self.tab.drag(*self.find_drag_path())
            return False

        wait_until(has_figure, self.tab.sleep)
        initial_drawing = self.tab.evaluate(GET_DRAWING)
        wait_until(has_moved, self.tab.sleep)

    def find_drag_path(self) -> tuple[Point, Point]:
        if self.tab.evaluate(HAS_ELEMENT, HANDLE):
            x, y = self.find_center(HANDLE)
            return (x, y), (x + 24, y - 9)
        if self.tab.evaluate(HAS_ELEMENT, f"{SELECTED} .noUi-handle"):
            track_x, _ = self.find_center(f"{SELECTED} .noUi-base")
            x, y = self.find_center(f"{SELECTED} .noUi-handle")
            return (x, y), (track_x + (80 if x < track_x else -80), y)
        center = self.find_center(f"{SELECTED} button.jupyter-button")
        return center, center

    def load_backup(self, path: Path) -> str:
        """Choose `path` under My work, and return the text of the dialog that follows."""
        self.tab.choose_file("#lsq-backup-input", path)
        text = self.wait_for_text(".jp-Dialog", "oaded")
        self.click(".jp-Dialog-footer button")
        self.wait_for("() => !document.querySelector('.jp-Dialog')")
        return text

    def find_center(self, selector: str, text: str = "") -> Point:
        x, y = self.wait_for(FIND_CENTER, [selector, text])
        return x, y

    def click(self, selector: str, text: str = "") -> None:
        center = self.find_center(selector, text)
        self.tab.drag(center, center)

    def take_download(self, pattern: str) -> bytes:
        """Wait for a download whose name matches `pattern`, and remove it from the directory."""

        def find_complete_file() -> Path | None:
            directory = self.tab.download_directory
            is_downloading = any(directory.glob("*.part"))
            paths = (path for path in directory.glob(pattern) if path.stat().st_size)
            return None if is_downloading else next(paths, None)

        path = wait_until(find_complete_file, self.tab.sleep)
        assert path
        content = path.read_bytes()
        path.unlink()
        return content
