// Navigation within a running deck. jupyterlab-slideshow shows the slide of the active cell;
// this class chooses that cell, and updates everything around the slide.
import { listSlides, selectSlides } from "./outline.js";
import { PresenterWindow } from "./presenter_window.js";
import { Scaler } from "./scaler.js";
import { StatusBar } from "./status_bar.js";

const TEXT_ENTRY = "input, textarea, [contenteditable=true], .jp-Dialog *";
const ARROW_KEY_CONSUMERS = ".jupyter-widgets *, select";
const SPACE_KEY_CONSUMERS = "summary, select, button:not(.jupyter-button)";
const ARROW_OFFSETS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const PAGE_OFFSETS = { PageDown: 1, PageUp: -1 };

export async function enterFullscreen() {
  try {
    await document.documentElement.requestFullscreen();
    await navigator.keyboard?.lock(["Escape"]); // otherwise the browser consumes the first Esc
  } catch {
    // Full screen needs a user gesture and permission. The slides fit a window too.
  }
}

export class Presentation {
  startTime = Date.now();
  abortController = new AbortController();
  presenterWindow = null;
  parts = [];
  isUpdateQueued = false;

  /** `parts` is a list of {panel, ranges}. A part without `ranges` is its whole notebook. */
  constructor(app, parts) {
    this.app = app;
    this.panel = parts[0].panel;
    const { signal } = this.abortController;
    this.statusBar = new StatusBar(this);
    this.scaler = new Scaler(this.statusBar.node, signal);
    addEventListener("keydown", (event) => this.handleKeyDown(event), { capture: true, signal });
    addEventListener("pagehide", () => this.presenterWindow?.popup.close(), { signal });
    for (const part of parts) this.addPart(part);
    document.body.dataset.lsqPresenting = "";
    this.update();
  }

  addPart(part) {
    const { content } = part.panel;
    this.parts.push(part);
    content.activeCellChanged.connect(this.update, this);
    const { role } = content.viewportNode;
    content.viewportNode.role = "group"; // a notebook is a "feed", which a slide is not
    this.abortController.signal.addEventListener("abort", () => {
      content.activeCellChanged.disconnect(this.update, this);
      content.viewportNode.role = role;
    });
  }

  /** Continue in `panel`, which a link has opened. Return whether it is new to the presentation. */
  followPanel(panel) {
    const isNew = !this.parts.some((part) => part.panel === panel);
    if (isNew) this.addPart({ panel });
    this.panel = panel;
    this.update();
    return isNew;
  }

  dispose() {
    this.abortController.abort();
    this.statusBar.node.remove();
    this.presenterWindow?.popup.close();
    delete document.body.dataset.lsqPresenting;
    document.body.classList.remove("lsq-mod-blank");
    if (document.fullscreenElement) document.exitFullscreen();
  }

  stop() {
    return this.app.commands.execute("deck:stop");
  }

  /** Return the slides, and the indices of the last slide and step at or above the active cell. */
  findPosition() {
    const slides = this.parts.flatMap(({ panel, ranges }) =>
      ranges ? selectSlides(listSlides(panel), ranges) : listSlides(panel));
    const { widgets, activeCellIndex } = this.panel.content;
    const isReached = (cell) => widgets.indexOf(cell) <= activeCellIndex;
    const isInPanel = ({ panel }) => panel === this.panel;
    const lastReached = slides.findLastIndex((slide) => isInPanel(slide) && isReached(slide.cells[0]));
    const slideIndex = Math.max(lastReached, slides.findIndex(isInPanel));
    const stepIndex = Math.max(slides[slideIndex]?.steps.findLastIndex(isReached) ?? 0, 0);
    return { slides, slideIndex, stepIndex };
  }

  // Deferred until jupyterlab-slideshow has handled the same change of the active cell.
  update() {
    if (this.isUpdateQueued) return;
    this.isUpdateQueued = true;
    queueMicrotask(() => {
      this.isUpdateQueued = false;
      if (this.abortController.signal.aborted) return;
      const { slides, slideIndex, stepIndex } = this.findPosition();
      if (slideIndex < 0) return;
      // Shift+Enter can reach a slide that the lecture omits, which must fit too.
      const isOnScreen = ({ cells }) => cells[0].hasClass("jp-deck-mod-onscreen");
      this.statusBar.update(slides, slideIndex);
      for (const editor of this.panel.node.querySelectorAll(".cm-content:not([aria-label])")) {
        editor.ariaLabel = "Code"; // JupyterLab gives its editors no accessible name
      }
      this.scaler.setSlide(listSlides(this.panel).find(isOnScreen) ?? slides[slideIndex]);
      this.presenterWindow?.update(slides, slideIndex, stepIndex);
    });
  }

  moveBy(offset) {
    const { slides, slideIndex, stepIndex } = this.findPosition();
    const steps = slides.flatMap(({ panel, steps }) => steps.map((cell) => ({ panel, cell })));
    const currentCell = slides[slideIndex]?.steps[stepIndex];
    const target = steps[steps.findIndex(({ cell }) => cell === currentCell) + offset];
    if (target) this.showCell(target.panel, target.cell);
  }

  showSlide(index) {
    const { panel, cells } = this.findPosition().slides.at(index);
    this.showCell(panel, cells[0]);
  }

  showCell(panel, cell) {
    document.body.classList.remove("lsq-mod-blank");
    this.panel.content.mode = "command";
    if (panel !== this.panel) {
      this.panel = panel;
      this.app.shell.activateById(panel.id);
    }
    panel.content.activeCellIndex = panel.content.widgets.indexOf(cell);
    this.focusSlide();
    this.update();
  }

  focusSlide() {
    this.panel.content.activeCell?.node.focus({ preventScroll: true });
  }

  openPresenterWindow() {
    if (this.presenterWindow?.popup.closed === false) return this.presenterWindow.popup.focus();
    const popup = open("", "_blank", "popup,width=1100,height=680");
    if (!popup) return alert("The browser blocked the notes window. Allow pop-ups for this site.");
    this.presenterWindow = new PresenterWindow(popup, this);
    this.update();
  }

  handleKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.findKeyAction(event);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  }

  findKeyAction({ key, shiftKey, target }) {
    // A clicker must work wherever the focus is. Its start button sends F5, which would reload.
    if (key in PAGE_OFFSETS) return () => this.moveBy(PAGE_OFFSETS[key]);
    if (key === "F5") return enterFullscreen;
    if (target.matches(TEXT_ENTRY)) return null;
    if (key === "Escape") return () => this.stop();
    if (key === " ") {
      return target.matches(SPACE_KEY_CONSUMERS) ? null : () => this.moveBy(shiftKey ? -1 : 1);
    }
    const isInControl = target.matches(ARROW_KEY_CONSUMERS);
    const isOnButton = target.matches("button");
    if (key in ARROW_OFFSETS) {
      return isInControl && !isOnButton ? null : () => this.moveBy(ARROW_OFFSETS[key]);
    }
    if (!isInControl && key === "Home") return () => this.showSlide(0);
    if (!isInControl && key === "End") return () => this.showSlide(-1);
    if (key.length > 1 || target.matches("select")) return null;
    switch (key.toLowerCase()) {
      case "b":
      case ".":
        return () => document.body.classList.toggle("lsq-mod-blank");
      case "f":
        return () => (document.fullscreenElement ? document.exitFullscreen() : enterFullscreen());
      case "g":
        return () => this.statusBar.openSectionList();
      case "s":
        return () => this.openPresenterWindow();
      case "n":
      case "p":
        return null; // a live figure selects points with these
      default:
        return () => {}; // the notebook's own shortcuts would insert, cut or convert cells
    }
  }
}
