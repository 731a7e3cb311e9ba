// Runs a lesson's own cells for the student, as publishing/site_notebooks.py has marked them.
import { importShared } from "../host.js";

const { CodeCell } = await importShared("@jupyterlab/cells");
const { INotebookCellExecutor, INotebookTracker, runCell } = await importShared("@jupyterlab/notebook");

/** The executions of one notebook, in order. */
class ExecutionQueue {
  tail = Promise.resolve();
  failureCount = 0;
  pendingCells = []; // marked cells that have not run yet, from the top

  add(task) {
    const result = this.tail.then(task);
    this.tail = result.catch(() => {});
    return result;
  }

  async runPendingCells(sessionContext, shouldRun) {
    while (this.pendingCells.length && shouldRun(this.pendingCells[0])) {
      const cell = this.pendingCells.shift();
      if (!cell.isDisposed) await CodeCell.execute(cell, sessionContext);
    }
  }
}

const queues = new WeakMap();
const startedKernelIds = new Set();
const getTrigger = (cell) => cell.model?.type === "code" && cell.model.getMetadata("lsq_site")?.run;

function getQueue(notebookModel) {
  if (!queues.has(notebookModel)) queues.set(notebookModel, new ExecutionQueue());
  return queues.get(notebookModel);
}

function startLesson({ content, model, sessionContext }) {
  const queue = getQueue(model);
  return queue.add(async () => {
    await sessionContext.ready;
    const kernel = sessionContext.session?.kernel;
    if (!kernel || startedKernelIds.has(kernel.id)) return;
    startedKernelIds.add(kernel.id);
    queue.pendingCells = content.widgets.filter(getTrigger);
    // The saved outputs stay on the page until Python has loaded.
    await kernel.info;
    await queue.runPendingCells(sessionContext, (cell) => getTrigger(cell) !== "on_demand");
  });
}

// JupyterLite drops all queued cells at any error, even in a cell tagged "raises-exception".
// So this queue sends one cell at a time, after the marked cells above it.
function runQueuedCell(options) {
  const { cell, notebook, sessionContext } = options;
  if (cell.model.type !== "code") return runCell(options);
  const queue = getQueue(notebook);
  const { failureCount } = queue;
  cell.model.executionState = "running";
  return queue.add(async () => {
    if (cell.isDisposed) return false;
    try {
      if (queue.failureCount !== failureCount) return false;
      const models = [...notebook.cells];
      const isAbove = (other) => models.indexOf(other.model) < models.indexOf(cell.model);
      await queue.runPendingCells(sessionContext, isAbove);
      queue.pendingCells = queue.pendingCells.filter((other) => other !== cell);
      return await runCell(options);
    } catch (error) {
      if (error.errorName && cell.model?.getMetadata("tags")?.includes("raises-exception")) return true;
      queue.failureCount += 1;
      throw error;
    } finally {
      if (cell.model) cell.model.executionState = "idle";
    }
  });
}

export default [
  {
    id: "lsq-helpers:site-executor",
    autoStart: true,
    provides: INotebookCellExecutor,
    activate: () => ({ runCell: runQueuedCell }),
  },
  {
    id: "lsq-helpers:site-start",
    autoStart: true,
    requires: [INotebookTracker],
    activate(app, notebooks) {
      notebooks.widgetAdded.connect((_, panel) => {
        panel.context.ready.then(() => startLesson(panel)).catch(console.warn);
      });
      // An interrupt cannot stop a running cell in Pyodide, but it cancels those that wait.
      app.commands.commandExecuted.connect((_, { id }) => {
        const model = notebooks.currentWidget?.model;
        if (model && /interrupt/.test(id)) getQueue(model).failureCount += 1;
      });
    },
  },
];
