// What the site keeps in the browser's storage, across reloads and rebuilds.
import { enqueueWrite, findUnusedPath, getPublishedChecksum, isUnedited, joinLines } from "../files.js";
import { importShared } from "../host.js";

const { Notification } = await importShared("@jupyterlab/apputils");
const { PageConfig } = await importShared("@jupyterlab/coreutils");
const { INotebookTracker } = await importShared("@jupyterlab/notebook");

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const site = JSON.parse(PageConfig.getOption("lsqSite"));

/** The published image of each live figure, by the source of its cell. */
const staticOutputs = new Map();

function rememberStaticOutputs(notebook) {
  for (const cell of notebook.cells) {
    const output = cell.outputs?.find(({ data }) => data?.["image/png"] && !data[WIDGET_VIEW]);
    if (output) staticOutputs.set(joinLines(cell.source), output);
  }
}

/** A widget's view dies with its kernel, and would reopen as "model not found". */
function removeWidgetViews(notebook) {
  for (const cell of notebook.cells) {
    for (const output of cell.outputs ?? []) {
      if (output.data?.[WIDGET_VIEW]) {
        delete output.data[WIDGET_VIEW];
        const { data, metadata } = staticOutputs.get(joinLines(cell.source)) ?? output;
        Object.assign(output, { data, metadata });
      }
    }
  }
}

const isOutdated = (path, notebook) =>
  path in site.checksums && (getPublishedChecksum(notebook) ?? site.checksums[path]) !== site.checksums[path];

/** JupyterLite has no save hook, and a stored copy hides the site's file forever. */
function addStorageHooks(contents) {
  const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];
  contents.get = async (path, options) => {
    let model = await get(path, options);
    if (model.type !== "notebook" || !model.content?.cells) return model;
    if (isOutdated(path, model.content) && isUnedited(model.content)) {
      await contents.delete(path);
      model = await get(path, options);
    }
    rememberStaticOutputs(model.content);
    return model;
  };
  contents.save = (path, model) => {
    if (!model?.content?.cells) return save(path, model);
    const content = structuredClone(model.content);
    removeWidgetViews(content);
    if (!isUnedited(content)) requestPersistence();
    return save(path, { ...model, content });
  };
}

const serializedContexts = new WeakSet();

/** The site autosaves every few seconds, so another save would often overlap one. */
function serializeSaves(context) {
  if (serializedContexts.has(context)) return; // a second view of the same notebook
  serializedContexts.add(context);
  const save = context.save.bind(context);
  context.save = () => enqueueWrite(context, save);
}

let hasRequestedPersistence = false;

/** Firefox asks the user, so this waits until there is work to keep. */
async function requestPersistence() {
  if (hasRequestedPersistence) return;
  hasRequestedPersistence = true;
  if (!(await navigator.storage?.persist?.())) {
    const message = "Your work is saved in this browser, which may clear it. Keep a copy: My work ▸ Download all my work.";
    Notification.info(message, { autoClose: 15000 });
  }
}

function offerNewVersion(app, { context }) {
  const { contents } = app.serviceManager;
  const { path } = context;
  async function openNewVersion() {
    await context.save();
    await context.rename((await findUnusedPath(contents, path, "my earlier copy")).split("/").pop());
    await app.commands.execute("docmanager:open", { path });
  }
  Notification.info("The site has a newer version of this homework. If you open it, your copy is kept under another name.", {
    autoClose: false,
    actions: [{ label: "Open the new version", callback: openNewVersion }],
  });
}

export default {
  id: "lsq-helpers:site-storage",
  autoStart: true,
  requires: [INotebookTracker],
  activate(app, notebooks) {
    addStorageHooks(app.serviceManager.contents);
    notebooks.widgetAdded.connect(async (_, panel) => {
      serializeSaves(panel.context);
      await panel.context.ready;
      const { path } = panel.context;
      const isHandout = !(path in site.bookPages); // updates.js carries a lesson's answers over
      if (isHandout && isOutdated(path, { metadata: panel.model.metadata })) offerNewVersion(app, panel);
    });
  },
};
