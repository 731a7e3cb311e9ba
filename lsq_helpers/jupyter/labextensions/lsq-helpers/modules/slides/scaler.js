// Keeps the current slide fitted to the window while its outputs and the window change.
import { fitSlide, isFitting } from "./fit.js";

export const FIGURE_SELECTOR = ".jp-RenderedImage, .jp-RenderedSVG, .lsq-figure";
const PANE_SELECTOR = ".jp-RenderedMarkdown, .jp-OutputArea-output, .cm-scroller, mjx-container[display]";

function describeSlide({ panel, cells }) {
  const findAll = (selector) => cells.flatMap(({ node }) => [...node.querySelectorAll(selector)]);
  const isCollapsed = (pane) => pane.closest(".jp-Cell-inputWrapper")?.clientHeight === 0;
  return {
    box: panel.content.outerNode, // the deck clears the style of the notebook's own node
    content: panel.content.viewportNode,
    panes: findAll(PANE_SELECTOR).filter((pane) => !isCollapsed(pane)),
    hasFigure: findAll(FIGURE_SELECTOR).length > 0,
  };
}

export class Scaler {
  slide = null;
  isPointerDown = false;
  isFigureInUse = false;

  constructor(statusBarNode, signal) {
    this.statusBarNode = statusBarNode;
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.handleChange()));
    signal.addEventListener("abort", () => {
      this.observer.disconnect();
      this.slide = null;
    });
    const options = { capture: true, signal };
    addEventListener("resize", () => this.fit(), options);
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, (event) => {
        this.isPointerDown = type === "pointerdown";
        this.isFigureInUse = Boolean(event.target.closest?.(".lsq-figure"));
      }, options);
    }
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        this.isPointerDown = false;
        requestAnimationFrame(() => this.handleChange());
      }, options);
    }
  }

  setSlide(slide) {
    const isSameSlide = slide.cells[0] === this.slide?.cells[0];
    this.slide = slide;
    if (isSameSlide) return;
    this.isFigureInUse = false;
    this.observer.disconnect();
    for (const { node } of slide.cells) this.observer.observe(node);
    this.fit();
  }

  // A figure's readout can change its height. Rescaling then would move the handles.
  handleChange() {
    if (!this.slide || this.isPointerDown) return;
    if (!this.isFigureInUse || !isFitting(describeSlide(this.slide))) this.fit();
  }

  fit() {
    if (!this.slide) return;
    const height = innerHeight - this.statusBarNode.offsetHeight;
    fitSlide(describeSlide(this.slide), innerWidth, height);
  }
}
