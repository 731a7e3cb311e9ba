// The Present commands, on top of jupyterlab-slideshow. Their parts are in ../slides/.
import { addStyleSheet, importShared } from "../host.js";
import { listSlides, selectSlides } from "../slides/outline.js";
import { enterFullscreen, Presentation } from "../slides/presentation.js";

const { ILabShell } = await importShared("@jupyterlab/application");
const { CommandToolbarButton, ICommandPalette, InputDialog, Notification, showErrorMessage } =
  await importShared("@jupyterlab/apputils");
const { PathExt } = await importShared("@jupyterlab/coreutils");
const { INotebookTracker, NotebookActions } = await importShared("@jupyterlab/notebook");

const PRESENT = "lsq-helpers:present";
const PRESENT_LECTURE = "lsq-helpers:present-lecture";
const SCROLL_ATTEMPT_COUNT = 12;

// figures/static_figure.py reads this variable. An SVG image is sharp on any screen.
function requestVectorFigures({ sessionContext }, isEnabled) {
  const code = `__import__("os").environ["LSQ_VECTOR_FIGURES"] = "${isEnabled ? 1 : ""}"`;
  return sessionContext.session?.kernel?.requestExecute({ code, silent: true });
}

async function runCells(panel) {
  const { content, sessionContext } = panel;
  await sessionContext.ready;
  requestVectorFigures(panel, true);
  const succeeded = await NotebookActions.runCells(content, [...content.widgets], sessionContext);
  if (!succeeded) {
    const message = `A cell of ${panel.title.label} failed, so the cells below it have not run.`;
    Notification.warning(message, { autoClose: 15_000 });
  }
}

// The shell rebuilds its layout for a while after the deck stops, which resets the scroll position.
async function scrollToActiveCell({ content }) {
  const { activeCell } = content;
  let isCancelled = false;
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => (isCancelled = true), { once: true, capture: true });
  }
  for (let attempt = 0; attempt < SCROLL_ATTEMPT_COUNT; attempt++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    if (isCancelled || content.isDisposed || content.parent.hasClass("jp-Deck")) return;
    activeCell.node.scrollIntoView({ block: "center" });
    activeCell.node.focus({ preventScroll: true });
  }
}

async function chooseLecture() {
  const response = await fetch(new URL("../slides/lectures.json", import.meta.url));
  const lectures = await response.json();
  const { button, value } = await InputDialog.getItem({
    title: "Present a lecture",
    label: "Lecture",
    items: Object.keys(lectures),
    okLabel: "Present",
  });
  return button.accept ? lectures[value] : null;
}

function activate(app, notebooks, labShell, palette) {
  const { commands } = app;
  let presentation = null;
  let requestedParts = null;

  async function present(parts) {
    if (requestedParts || presentation) return;
    requestedParts = parts;
    const notificationId = Notification.emit("Running the cells…", "in-progress", { autoClose: false });
    try {
      await Promise.all(parts.map(({ panel }) => runCells(panel)));
      app.shell.activateById(parts[0].panel.id);
      await new Promise(requestAnimationFrame); // the shell activates a widget asynchronously
      await commands.execute("deck:start");
    } finally {
      requestedParts = null;
      Notification.dismiss(notificationId);
    }
  }

  async function openParts(lecture) {
    const currentPath = notebooks.currentWidget?.context.path ?? "";
    const parts = [];
    for (const [stem, ranges] of Object.entries(lecture)) {
      const path = PathExt.join(PathExt.dirname(currentPath), `${stem}.ipynb`);
      if (!labShell && path !== currentPath) continue; // Notebook has one document in each tab
      const panel = await commands.execute("docmanager:open", { path, factory: "Notebook" });
      await panel.context.ready;
      await panel.revealed;
      const [firstSlide] = selectSlides(listSlides(panel), ranges);
      panel.content.activeCellIndex = panel.content.widgets.indexOf(firstSlide.cells[0]);
      parts.push({ panel, ranges });
    }
    if (parts.length === 0) throw new Error(`Open one of ${Object.keys(lecture).join(", ")} first.`);
    return parts;
  }

  // The deck also starts and stops by its own commands, and resumes when the page is reloaded.
  function handleDeckModeChange() {
    const isPresenting = "jpDeckMode" in document.body.dataset;
    const panel = notebooks.currentWidget;
    if (isPresenting && !presentation && panel && panel === app.shell.currentWidget) {
      presentation = new Presentation(app, requestedParts ?? [{ panel }]);
    } else if (!isPresenting && presentation) {
      presentation.dispose();
      for (const part of presentation.parts) requestVectorFigures(part.panel, false);
      scrollToActiveCell(presentation.panel);
      presentation = null;
    }
  }

  commands.addCommand(PRESENT, {
    label: "Present",
    caption: "Run all cells, then show the slides from the current cell",
    icon: () => commands.icon("deck:start"),
    isEnabled: () => notebooks.currentWidget !== null,
    execute() {
      enterFullscreen();
      return present([{ panel: notebooks.currentWidget }]);
    },
  });
  commands.addCommand(PRESENT_LECTURE, {
    label: ({ toolbar }) => (toolbar ? "Lecture…" : "Present a Lecture…"),
    caption: "Present one of the shortened lectures of the teaching guide",
    async execute() {
      const lecture = await chooseLecture();
      if (!lecture) return;
      try {
        const parts = await openParts(lecture);
        enterFullscreen();
        await present(parts);
      } catch (error) {
        await showErrorMessage("The lecture cannot be presented", error);
      }
    },
  });
  for (const command of [PRESENT, PRESENT_LECTURE]) {
    palette?.addItem({ command, category: "Least squares" });
  }

  notebooks.widgetAdded.connect(async (_, panel) => {
    await panel.context.ready;
    const hasSlides = [...panel.model.cells].some((cell) => cell.getMetadata("slideshow"));
    if (!hasSlides) return;
    for (const id of [PRESENT, PRESENT_LECTURE]) {
      const button = new CommandToolbarButton({ commands, id, args: { toolbar: true } });
      panel.toolbar.insertBefore("kernelName", id, button);
    }
    panel.addClass("lsq-mod-has-slides");
    handleDeckModeChange();
  });
  notebooks.currentChanged.connect(async (_, panel) => {
    if (!presentation || !panel) return;
    await panel.context.ready;
    if (presentation?.followPanel(panel)) await runCells(panel);
  });
  new MutationObserver(handleDeckModeChange).observe(document.body, {
    attributeFilter: ["data-jp-deck-mode"],
  });
  addStyleSheet(new URL("slides.css", import.meta.url));
  addStyleSheet(new URL("../slides/presenter_window.css", import.meta.url));
}

export default {
  id: "lsq-helpers:slides",
  autoStart: true,
  requires: [INotebookTracker],
  optional: [ILabShell, ICommandPalette],
  activate,
};
