"""A page object for one live figure. It uses only the DOM and input events, never the kernel."""

import re

import numpy as np
from playwright.sync_api import Locator, expect

from tests.browser.harness import TIMEOUT_SECONDS
from tests.figures.interaction import parse_numbers

Point = tuple[float, float]

# The value and page position of each tick label of one panel: the x axis, then the y axis.
TICKS_SCRIPT = """(svg, panel) => {
    const texts = [...svg.firstChild.children[3 * panel].querySelectorAll('text[font-size="14"]')];
    const locate = text => {
        const {e, f} = text.getScreenCTM();
        return [Number(text.textContent.replace('−', '-')), e, f];
    };
    return ['middle', 'end'].map(
        anchor => texts.filter(text => text.getAttribute('text-anchor') === anchor).map(locate));
}"""

# The markup that depends on the frame. The hint and the focus rings change without a new frame.
FRAME_MARKUP_SCRIPT = """canvas => [...canvas.querySelectorAll(
    '[aria-hidden], .lsq-readout, .lsq-note:not(.lsq-hint)')].map(part => part.innerHTML).join()"""


class Figure:
    def __init__(self, container: Locator) -> None:
        self.root = container.locator(".lsq-figure")
        self.page = container.page
        self.svg = self.root.locator(".lsq-canvas > svg")
        self.readout = self.root.locator(".lsq-readout")
        self.note = self.root.locator(".lsq-note")
        self.svg.wait_for()
        self.root.scroll_into_view_if_needed()

    def get_readout(self) -> str:
        return "; ".join(self.readout.locator("span").all_text_contents())

    def read_numbers(self, pattern: str) -> list[float]:
        """Return the numbers in the readout at each # of the pattern, as in "y = #x #"."""
        return parse_numbers(self.get_readout(), pattern)

    def wait_for_text(self, text: str) -> None:
        expect(self.root).to_contain_text(text, timeout=TIMEOUT_SECONDS * 1000)

    def wait_until_idle(self) -> None:
        """Wait until Python has answered every queued event."""
        self.page.evaluate("new Promise(requestAnimationFrame)")  # input is delivered once a frame
        self.root.locator(".lsq-canvas:not([data-waiting='true'])").wait_for()
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def get_handle(self, name: str) -> Locator:
        return self.svg.get_by_label(name)

    def get_handle_position(self, name: str) -> Point:
        """Return the page position of a handle."""
        return get_centre(self.get_handle(name))

    def get_page_position(self, x: float, y: float | None = None, panel: int = 0) -> Point:
        """Return the page position of (x, y), interpolated between the panel's tick labels."""
        x_ticks, y_ticks = map(np.array, self.svg.evaluate(TICKS_SCRIPT, panel))
        page_x = np.polyval(np.polyfit(x_ticks[:, 0], x_ticks[:, 1], 1), x)
        page_y = 0 if y is None else np.polyval(np.polyfit(y_ticks[:, 0], y_ticks[:, 2], 1), y)
        return float(page_x), float(page_y)

    def drag(self, start: Point, end: Point, steps: int = 4) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=steps)
        self.page.mouse.up()
        self.wait_until_idle()

    def swipe(self, start: Point, end: Point) -> None:
        """Drag by touch. The page must have been opened with has_touch=True."""
        session = self.page.context.new_cdp_session(self.page)
        for step, (x, y) in enumerate(np.linspace(start, end, 6).tolist()):
            kind = "touchMove" if step else "touchStart"
            session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()
        self.wait_until_idle()

    def press_keys(self, name: str, *keys: str) -> None:
        self.get_handle(name).focus()
        for key in keys:
            self.page.keyboard.press(key)
        self.wait_until_idle()

    def get_button(self, name: str) -> Locator:
        return self.root.get_by_role("button", name=re.compile(f"^(. )?{re.escape(name)}$"))

    def click_button(self, name: str) -> None:
        """Click a button or switch, and wait for the frame to change."""
        canvas = self.root.locator(".lsq-canvas").element_handle()
        before = canvas.evaluate(FRAME_MARKUP_SCRIPT)
        self.get_button(name).click()
        self.page.wait_for_function(
            f"([node, old]) => ({FRAME_MARKUP_SCRIPT})(node) !== old", arg=[canvas, before]
        )

    def get_slider(self, name: str) -> Locator:
        """Return the thumb of a slider, by its accessible name."""
        return self.root.get_by_role("slider", name=name, exact=True)


def get_centre(locator: Locator) -> Point:
    box = locator.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
