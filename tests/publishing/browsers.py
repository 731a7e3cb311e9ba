"""One small interface to Chromium, through Playwright, and to Firefox, through WebDriver BiDi.

Playwright drives only its own build of Firefox, and these tests use the one that people install.
"""

import base64
import itertools
import json
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import websocket
from playwright.sync_api import Page

TIMEOUT_SECONDS = 300
VIEWPORT = {"width": 1280, "height": 900}

type Point = tuple[float, float]


def wait_until[T](get_value: Callable[[], T], sleep: Callable[[float], None] = time.sleep) -> T:
    """Return the first true value of `get_value`."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := get_value()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"The condition was still false after {TIMEOUT_SECONDS} s.")
        sleep(0.1)
    return value


class ChromiumTab:
    def __init__(self, page: Page, download_directory: Path) -> None:
        self.page = page
        self.download_directory = download_directory
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("download", lambda file: file.save_as(download_directory / file.suggested_filename))

    def open_url(self, url: str) -> None:
        self.page.goto(url)

    def evaluate(self, function: str, argument: Any = None) -> Any:
        return self.page.evaluate(function, argument)

    def sleep(self, seconds: float) -> None:
        self.page.wait_for_timeout(seconds * 1000)  # time.sleep() would deliver no events

    def drag(self, start: Point, end: Point) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def choose_file(self, selector: str, path: Path) -> None:
        self.page.set_input_files(selector, path)

    def save_screenshot(self, path: Path) -> None:
        self.page.screenshot(path=path)


class FirefoxTab:
    def __init__(self, connection: websocket.WebSocket, download_directory: Path) -> None:
        self.connection = connection
        self.download_directory = download_directory
        self.command_ids = itertools.count()
        self.send_command("session.new", capabilities={})
        self.context = self.send_command("browsingContext.create", type="tab")["context"]
        self.send_command("browsingContext.setViewport", context=self.context, viewport=VIEWPORT)

    def send_command(self, method: str, **parameters: Any) -> Any:
        command = {"id": next(self.command_ids), "method": method, "params": parameters}
        self.connection.send(json.dumps(command))
        reply = json.loads(self.connection.recv())  # no events are subscribed to
        if reply["type"] == "error" or reply["result"].get("type") == "exception":
            raise RuntimeError(f"{method} failed: {json.dumps(reply)[:1000]}")
        return reply["result"]

    def evaluate_expression(self, expression: str) -> Any:
        target = {"context": self.context}
        return self.send_command(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )["result"]

    def open_url(self, url: str) -> None:
        self.send_command(
            "browsingContext.navigate", context=self.context, url=url, wait="complete"
        )

    def evaluate(self, function: str, argument: Any = None) -> Any:
        call = f"({function})({json.dumps(argument)})"
        expression = f"(async () => JSON.stringify(await {call} ?? null))()"
        return json.loads(self.evaluate_expression(expression)["value"])

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def drag(self, start: Point, end: Point) -> None:
        actions = [
            {"type": "pointerMove", "x": round(start[0]), "y": round(start[1])},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "x": round(end[0]), "y": round(end[1]), "duration": 60},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self.send_command("input.performActions", context=self.context, actions=[mouse])

    def choose_file(self, selector: str, path: Path) -> None:
        node = self.evaluate_expression(f"document.querySelector({json.dumps(selector)})")
        element = {"sharedId": node["sharedId"]}
        self.send_command(
            "input.setFiles", context=self.context, element=element, files=[str(path)]
        )

    def save_screenshot(self, path: Path) -> None:
        screenshot = self.send_command("browsingContext.captureScreenshot", context=self.context)
        path.write_bytes(base64.b64decode(screenshot["data"]))


def find_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def open_firefox_tab(program: str, directory: Path) -> Iterator[FirefoxTab]:
    """Start Firefox with a new profile in `directory`, which also receives the downloads."""
    profile_directory = directory / "profile"
    profile_directory.mkdir()
    preferences = {
        "browser.download.dir": str(directory),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "dom.storageManager.prompt.testing": True,
        "dom.storageManager.prompt.testing.allow": True,
    }
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
    (profile_directory / "user.js").write_text("\n".join(lines), encoding="utf-8")
    options = ["--headless", "--no-remote", "--remote-debugging-port=0"]
    command = [program, *options, "--profile", str(profile_directory)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        address_path = profile_directory / "WebDriverBiDiServer.json"
        address = json.loads(wait_until(lambda: address_path.exists() and address_path.read_text()))
        connection = websocket.create_connection(
            f"ws://127.0.0.1:{address['ws_port']}/session",
            timeout=TIMEOUT_SECONDS,
            suppress_origin=True,
            http_no_proxy=["127.0.0.1"],
        )
        yield FirefoxTab(connection, directory)
        connection.close()
    finally:
        process.terminate()
        process.wait(TIMEOUT_SECONDS)
