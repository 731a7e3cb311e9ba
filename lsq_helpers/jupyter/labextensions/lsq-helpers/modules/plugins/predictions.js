// Hides the cells tagged "reveal" until the "Predict" question above them is answered.
import { addStyleSheet, importShared } from "../host.js";
import { onLessonOpened } from "../lessons.js";
import { createPredictionForm } from "../prediction_form.js";

const { INotebookTracker } = await importShared("@jupyterlab/notebook");
const { ICommandPalette } = await importShared("@jupyterlab/apputils");
const { IMainMenu } = await importShared("@jupyterlab/mainmenu");

const PREDICTION_KEY = "lsq_prediction";
const SETTING_KEY = "lsq-ask-predictions";
const COMMAND = "lsq-helpers:toggle-predictions";

const isEnabled = () => localStorage.getItem(SETTING_KEY) !== "false";

function isQuestion(cell) {
  return cell.model.type === "markdown" && cell.model.sharedModel.source.includes("**Predict.**");
}

function addForm(cell, notebook) {
  const form = createPredictionForm(
    () => cell.model.getMetadata(PREDICTION_KEY),
    (value) => {
      if (value === undefined) cell.model.deleteMetadata(PREDICTION_KEY);
      else cell.model.setMetadata(PREDICTION_KEY, value);
      updateCells(notebook);
    },
  );
  // Otherwise the notebook would take the keys as commands, and a double click as an edit.
  form.dataset.lmSuppressShortcuts = "";
  for (const type of ["mousedown", "dblclick", "keydown"]) {
    form.addEventListener(type, (event) => event.stopPropagation());
  }
  cell.node.append(form);
}

function updateCells(notebook) {
  let isOpen = false;
  let hiddenCount = 0;
  for (const cell of notebook.widgets) {
    const isHidden = isOpen && (cell.model.getMetadata("tags") ?? []).includes("reveal");
    hiddenCount += isHidden;
    cell.toggleClass("lsq-mod-unrevealed", isHidden);
    cell.toggleClass("lsq-mod-first-unrevealed", isHidden && hiddenCount === 1);
    if (!isQuestion(cell)) continue;
    isOpen = cell.model.getMetadata(PREDICTION_KEY) === undefined;
    hiddenCount = 0;
    if (!cell.node.querySelector(".lsq-prediction")) addForm(cell, notebook);
  }
}

export default {
  id: "lsq-helpers:predictions",
  autoStart: true,
  requires: [INotebookTracker],
  optional: [ICommandPalette, IMainMenu],
  activate(app, notebooks, palette, menu) {
    addStyleSheet(new URL("../prediction_form.css", import.meta.url));
    addStyleSheet(new URL("predictions.css", import.meta.url));
    const applySetting = () => document.body.classList.toggle("lsq-mod-predicting", isEnabled());
    applySetting();
    app.commands.addCommand(COMMAND, {
      label: "Ask for Predictions",
      isToggled: isEnabled,
      execute() {
        localStorage.setItem(SETTING_KEY, !isEnabled());
        applySetting();
      },
    });
    palette?.addItem({ command: COMMAND, category: "Least squares" });
    menu?.viewMenu.addGroup([{ command: COMMAND }], 1);

    onLessonOpened(notebooks, ({ content: notebook, model }) => {
      updateCells(notebook);
      model.cells.changed.connect(() => queueMicrotask(() => updateCells(notebook)));
    });
  },
};
