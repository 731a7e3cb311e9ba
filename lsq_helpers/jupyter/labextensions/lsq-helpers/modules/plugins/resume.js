// Reopens a lesson at the cell that was active when it was saved.
import { importShared } from "../host.js";
import { notifyWhileVisible, onLessonOpened, waitUntilVisible } from "../lessons.js";

const { INotebookTracker, NotebookActions } = await importShared("@jupyterlab/notebook");
const { Notification } = await importShared("@jupyterlab/apputils");

const LAST_CELL_KEY = "lsq_last_cell";
const SCROLL_ATTEMPT_COUNT = 20;
const SCROLL_INTERVAL_MILLISECONDS = 200;

function isInView(cell, notebook) {
  const cellBox = cell.node.getBoundingClientRect();
  const viewBox = notebook.node.getBoundingClientRect();
  return cellBox.height > 0 && cellBox.bottom > viewBox.top && cellBox.top < viewBox.bottom;
}

/** Select a cell and scroll to it, again while the cells above it render and change height. */
async function showCell(notebook, index) {
  notebook.activeCellIndex = index;
  const cell = notebook.activeCell;
  const userInput = new AbortController();
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    notebook.node.addEventListener(type, () => userInput.abort(), { signal: userInput.signal });
  }
  for (let attempt = 0; attempt < SCROLL_ATTEMPT_COUNT; attempt++) {
    if (userInput.signal.aborted || notebook.activeCell !== cell) break;
    // The promise rejects if a later scroll cancels this one.
    if (!isInView(cell, notebook)) notebook.scrollToItem(index, "center").catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, SCROLL_INTERVAL_MILLISECONDS));
  }
  userInput.abort();
}

async function restorePosition(app, panel) {
  const notebook = panel.content;
  const cellId = panel.model.getMetadata(LAST_CELL_KEY);
  const index = notebook.widgets.findIndex((cell) => cell.model.id === cellId);
  if (index <= 0) return;
  await waitUntilVisible(app, panel);
  if (panel.isDisposed) return;
  if (notebook.activeCellIndex <= 0) showCell(notebook, index); // unless a link chose a cell
  if (app.name.includes("JupyterLite")) return; // the site runs a lesson's cells by itself

  const runCellsAbove = async () => {
    app.shell.activateById(panel.id);
    const activeIndex = notebook.activeCellIndex;
    await app.commands.execute("notebook:run-all-above");
    showCell(notebook, activeIndex);
    // The selected cell may also have been run before the learner stopped.
    await app.commands.execute("notebook:run-cell");
  };
  const message = "Welcome back. The cells above this one must run before you go on.";
  const id = notifyWhileVisible(panel, message, "Run the cells above", runCellsAbove);
  NotebookActions.executionScheduled.connect((_, execution) => {
    if (execution.notebook === notebook) Notification.dismiss(id);
  }, panel);
}

export default {
  id: "lsq-helpers:resume",
  autoStart: true,
  requires: [INotebookTracker],
  activate(app, notebooks) {
    onLessonOpened(notebooks, (panel) => {
      panel.context.saveState.connect((_, state) => {
        // A tab that was restored but never shown still has its first cell active.
        if (state !== "started" || panel.content.activeCellIndex <= 0) return;
        panel.model.setMetadata(LAST_CELL_KEY, panel.content.activeCell.model.id);
      });
      restorePosition(app, panel);
    });
  },
};
