// Connects the application to the page's loading message, and to the book.
import { importShared } from "../host.js";

const { ToolbarButton } = await importShared("@jupyterlab/apputils");
const { PageConfig } = await importShared("@jupyterlab/coreutils");
const { INotebookTracker } = await importShared("@jupyterlab/notebook");

const KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel";
const site = JSON.parse(PageConfig.getOption("lsqSite"));

// Before any plugin is activated: the kernel's worker reports on a channel of this tab's own.
const settings = JSON.parse(PageConfig.getOption("litePluginSettings"));
settings[KERNEL_PLUGIN].loadPyodideOptions.statusChannel = window.lsqLoading?.channelName;
PageConfig.setOption("litePluginSettings", JSON.stringify(settings));

function addBookButton(panel) {
  const page = site.bookPages[panel.context.path] ?? "index.html";
  const onClick = () => window.open(new URL(`../${page}`, new URL(PageConfig.getBaseUrl(), location.href)));
  const button = new ToolbarButton({ label: "Book", tooltip: "Open the book in a new tab", onClick });
  panel.toolbar.insertBefore("kernelName", "lsq-book", button);
}

export default {
  id: "lsq-helpers:site-navigation",
  autoStart: true,
  requires: [INotebookTracker],
  activate(app, notebooks) {
    notebooks.widgetAdded.connect((_, panel) => panel.context.ready.then(() => addBookButton(panel)));
    // Without a notebook there is no kernel to report that loading has ended.
    const path = new URLSearchParams(location.search).get("path") ?? "";
    app.restored.then(async () => {
      const model = await app.serviceManager.contents.get(path, { content: false }).catch(() => null);
      if (model?.type !== "notebook") window.lsqLoading?.showStatus({ done: true });
    });
  },
};
