// Points from an edited, outdated lesson to its corrected version. `lsq start` writes that file;
// on the site, which has no such command, the notebook's kernel does.
import { importShared } from "../host.js";
import { getLessonStem, notifyWhileVisible, waitUntilVisible } from "../lessons.js";

const { INotebookTracker } = await importShared("@jupyterlab/notebook");
const { PageConfig, PathExt, URLExt } = await importShared("@jupyterlab/coreutils");

async function writeOfferOnSite(panel, stem) {
  const url = URLExt.join(PageConfig.getBaseUrl(), "files", `${stem}.ipynb`);
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) return;
  const text = await response.text();
  if (JSON.parse(text).metadata.lsq_version === panel.model.getMetadata("lsq_version")) return;
  await panel.sessionContext.ready;
  // A JSON string is also a Python string literal.
  const code =
    "__import__('lsq_helpers.jupyter.updates', fromlist=['_'])" +
    `.update_from_text("${stem}.ipynb", ${JSON.stringify(text)})`;
  const request = { code, silent: true, store_history: false };
  await panel.sessionContext.session?.kernel?.requestExecute(request).done;
}

async function findOffer(contents, panel, stem) {
  const { content } = await contents.get(PathExt.dirname(panel.context.path));
  const name = PathExt.basename(panel.context.path, ".ipynb");
  const stems = content
    .filter((file) => file.name.startsWith(`${stem}-updated`) && file.name.endsWith(".ipynb"))
    .map((file) => PathExt.basename(file.name, ".ipynb"));
  const newest = stems.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
  if (!newest || newest === name) return undefined;
  return PathExt.join(PathExt.dirname(panel.context.path), `${newest}.ipynb`);
}

export default {
  id: "lsq-helpers:updates",
  autoStart: true,
  requires: [INotebookTracker],
  activate(app, notebooks) {
    notebooks.widgetAdded.connect(async (_, panel) => {
      const stem = getLessonStem(panel.context.path);
      if (!stem) return;
      await panel.context.ready;
      if (app.name.includes("JupyterLite")) await writeOfferOnSite(panel, stem);
      const path = await findOffer(app.serviceManager.contents, panel, stem);
      if (!path) return;
      const callback = () => app.commands.execute("docmanager:open", { path });
      const message = "This lesson has a corrected version, with your answers in it.";
      await waitUntilVisible(app, panel);
      notifyWhileVisible(panel, message, "Open the corrected version", callback);
    });
  },
};
