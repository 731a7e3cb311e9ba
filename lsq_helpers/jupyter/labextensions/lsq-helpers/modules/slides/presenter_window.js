// A second window with the current slide's notes, the next step and the time.
import { createElement } from "./dom.js";
import { FIGURE_SELECTOR } from "./scaler.js";

function cloneCell({ node, model }) {
  if (model.type !== "code") {
    return [node.querySelector(".jp-RenderedMarkdown")?.cloneNode(true) ?? model.sharedModel.source];
  }
  const outputs = [...node.querySelectorAll(".jp-OutputArea-output")];
  const clones = outputs.map((output) => output.cloneNode(true));
  if (node.querySelector(FIGURE_SELECTOR)) return clones;
  return [createElement("pre", {}, model.sharedModel.source), ...clones];
}

function formatDuration(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class PresenterWindow {
  constructor(popup, presentation) {
    this.popup = popup;
    this.presentation = presentation;
    this.position = createElement("h1");
    this.clock = createElement("span", { className: "lsq-clock" });
    this.timer = createElement("span", { className: "lsq-timer", role: "timer" });
    this.notes = createElement("div", { className: "lsq-notes", tabIndex: 0 });
    this.nextHeading = createElement("h2");
    this.next = createElement("div", { className: "lsq-next", inert: true });
    const resetButton = createElement("button", {}, "Reset timer");
    resetButton.onclick = () => {
      presentation.startTime = Date.now();
      resetButton.blur();
      this.updateTime();
    };

    const { documentElement, body } = popup.document;
    documentElement.lang = "en";
    body.className = "lsq-presenter jp-ThemedContainer";
    body.dataset.jpThemeLight = document.body.dataset.jpThemeLight;
    body.replaceChildren(
      createElement("header", {}, this.position, this.clock, this.timer, resetButton),
      createElement(
        "main",
        {},
        createElement("section", {}, createElement("h2", {}, "Notes"), this.notes),
        createElement("section", {}, this.nextHeading, this.next),
      ),
    );
    const { head } = popup.document;
    head.replaceChildren(createElement("title", {}, "Presenter's notes"));
    head.append(...[...document.styleSheets].map(({ ownerNode }) => ownerNode.cloneNode(true)));
    this.mathStyle = head.appendChild(createElement("style"));
    popup.addEventListener("keydown", (event) => presentation.handleKeyDown(event));
    popup.setInterval(() => this.updateTime(), 1000);
    this.updateTime();
  }

  updateTime() {
    this.clock.textContent = new Date().toLocaleTimeString([], { timeStyle: "short" });
    this.timer.textContent = `${formatDuration(Date.now() - this.presentation.startTime)} elapsed`;
  }

  update(slides, slideIndex, stepIndex) {
    if (this.popup.closed) return;
    // MathJax adds rules through the CSSOM, so a clone of its <style> element would lack them.
    const mathRules = document.getElementById("MJX-CHTML-styles")?.sheet.cssRules ?? [];
    const mathText = [...mathRules].map((rule) => rule.cssText).join("\n");
    if (this.mathStyle.textContent !== mathText) this.mathStyle.textContent = mathText;

    const slide = slides[slideIndex];
    this.position.textContent = `${slideIndex + 1} / ${slides.length} · ${slide.section}`;
    const notes = slide.notes.filter(({ model }) => model.type === "markdown").flatMap(cloneCell);
    this.notes.replaceChildren(...(notes.length ? notes : ["This slide has no notes."]));

    const nextStep = slide.steps[stepIndex + 1];
    const nextCells = nextStep ? [nextStep] : (slides[slideIndex + 1]?.cells ?? []);
    this.nextHeading.textContent = nextStep ? "Next, on this slide" : "Next slide";
    this.next.replaceChildren(...(nextCells.length ? nextCells.flatMap(cloneCell) : ["The end."]));
  }
}
