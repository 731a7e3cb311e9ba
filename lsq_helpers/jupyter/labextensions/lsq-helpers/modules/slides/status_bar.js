// The strip under a slide: its section and number, and buttons for a mouse or a touch screen.
import { createElement } from "./dom.js";

export class StatusBar {
  constructor(presentation) {
    const createButton = (text, label, action) => {
      const onclick = () => {
        presentation.focusSlide(); // so that the next Space advances, and does not press this again
        action();
      };
      return createElement("button", { title: label, ariaLabel: label, onclick }, text);
    };
    this.sections = createElement("select", {
      ariaLabel: "Section",
      title: "Go to a section (G)",
      onchange: () => presentation.showSlide(Number(this.sections.value)),
    });
    this.counter = createElement("span", { className: "lsq-slide-number", role: "status" });
    this.node = createElement(
      "nav",
      { className: "lsq-slide-bar", ariaLabel: "Slides" },
      this.sections,
      createButton("Notes", "Notes window (S)", () => presentation.openPresenterWindow()),
      createButton("Exit", "Exit (Esc)", () => presentation.stop()),
      createButton("‹", "Previous (Page Up)", () => presentation.moveBy(-1)),
      this.counter,
      createButton("›", "Next (Page Down)", () => presentation.moveBy(1)),
    );
    document.body.append(this.node);
  }

  update(slides, slideIndex) {
    const hasSeveralLessons = slides[0].panel !== slides.at(-1).panel;
    const options = [];
    slides.forEach(({ panel, section }, index) => {
      const lessonNumber = parseInt(panel.title.label, 10);
      const hasPrefix = hasSeveralLessons && !section.startsWith(`${lessonNumber}. `);
      const text = hasPrefix ? `${lessonNumber}: ${section}` : section;
      if (text !== options.at(-1)?.text) options.push(new Option(text, index));
    });
    this.sections.replaceChildren(...options);
    this.sections.selectedIndex = options.findLastIndex(({ value }) => value <= slideIndex);
    this.counter.textContent = `${slideIndex + 1} / ${slides.length}`;
  }

  openSectionList() {
    this.sections.focus();
    this.sections.showPicker?.();
  }
}
