// What the plugins that act on an open lesson have in common.
import { importShared } from "./host.js";

const { Notification } = await importShared("@jupyterlab/apputils");

const POLL_MILLISECONDS = 250;
const LESSON_NAME = /(?:^|\/)(\d\d_\w+|revision)(?:-updated[^/]*)?\.ipynb$/;

/** Return the stem of the lesson that `path` is a copy of, such as "04_normal_equations". */
export function getLessonStem(path) {
  return LESSON_NAME.exec(path)?.[1];
}

/** Call `callback(panel)` for each lesson, once its content has loaded. */
export function onLessonOpened(notebooks, callback) {
  const handlePanel = async (panel) => {
    await panel.context.ready;
    if (!panel.isDisposed && panel.model.getMetadata("lsq_version")) callback(panel);
  };
  notebooks.forEach(handlePanel);
  notebooks.widgetAdded.connect((_, panel) => handlePanel(panel));
}

/** Resolve once `panel` is on screen. Restored tabs stay hidden until clicked. */
export async function waitUntilVisible(app, panel) {
  await Promise.all([app.restored, panel.revealed]);
  while (!panel.isVisible && !panel.isDisposed) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

/** Show a notification with one button, for as long as `panel` is visible. */
export function notifyWhileVisible(panel, message, label, callback) {
  const id = Notification.info(message, { autoClose: false, actions: [{ label, callback }] });
  const timer = setInterval(() => {
    if (panel.isVisible && !panel.isDisposed) return;
    Notification.dismiss(id);
    clearInterval(timer);
  }, POLL_MILLISECONDS);
  return id;
}
