// A button on a handout that reruns it in a new kernel, saves it and downloads it.
import { downloadBlob } from "../files.js";
import { importShared } from "../host.js";

const { INotebookTracker, NotebookActions } = await importShared("@jupyterlab/notebook");
const { Notification, ToolbarButton } = await importShared("@jupyterlab/apputils");

const findFinishCell = (panel) =>
  panel.content.widgets.findLast((cell) => /^homework\.finish\(\)/m.test(cell.model.sharedModel.source));
const isHandout = (panel) =>
  panel.content.widgets.some((cell) => cell.model.sharedModel.source.includes("Homework(STUDENT_ID"));

async function downloadSubmission(panel) {
  const { content: notebook, context, sessionContext } = panel;
  await context.save();
  await sessionContext.ready;
  if (!sessionContext.session?.kernel) throw new Error("The notebook has no kernel. Reload the page.");
  await sessionContext.restartKernel();
  // One at a time, so that an error in one cell does not leave the later answers unrecorded.
  for (const cell of [...notebook.widgets]) {
    if (cell.model.type === "code") await NotebookActions.runCells(notebook, [cell], sessionContext);
  }
  await context.save();
  const fileName = context.path.split("/").pop();
  const json = JSON.stringify(context.model.toJSON(), null, 1);
  downloadBlob(new Blob([json], { type: "application/x-ipynb+json" }), fileName);

  const finishCell = findFinishCell(panel);
  if (finishCell) await notebook.scrollToCell(finishCell);
  const isComplete = JSON.stringify(finishCell?.model.outputs.toJSON() ?? "").includes("✓");
  return { fileName, isComplete };
}

function addButton(panel) {
  const button = new ToolbarButton({
    label: "Download to submit",
    className: "lsq-submit",
    tooltip: "Run every cell in a new kernel, save, and download the file to submit",
    async onClick() {
      button.enabled = false;
      const id = Notification.emit("Running every cell again…", "in-progress", { autoClose: false });
      const showResult = (type, message) => Notification.update({ id, type, message, autoClose: false });
      try {
        const { fileName, isComplete } = await downloadSubmission(panel);
        if (isComplete) showResult("success", `Downloaded. Now submit this file: ${fileName}`);
        else showResult("warning", "Downloaded, but not complete. Read the list under the last cell before you submit.");
      } catch (error) {
        showResult("error", `Nothing was downloaded. ${error.message ?? error}`);
      } finally {
        button.enabled = true;
      }
    },
  });
  panel.toolbar.insertItem(0, "lsq-submit", button);
}

export default {
  id: "lsq-helpers:submit",
  autoStart: true,
  requires: [INotebookTracker],
  activate(app, notebooks) {
    notebooks.widgetAdded.connect(async (_, panel) => {
      await panel.context.ready;
      if (isHandout(panel)) addButton(panel);
    });
  },
};
