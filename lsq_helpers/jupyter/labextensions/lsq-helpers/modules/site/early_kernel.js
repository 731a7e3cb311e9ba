// Starts the linked notebook's kernel while Jupyter is still starting. Python then loads in its
// worker while the page renders the notebook, which finds the session by its path.
import { importShared } from "../host.js";

const { PageConfig } = await importShared("@jupyterlab/coreutils");
const { IServiceWorkerManager } = await importShared("@jupyterlite/apputils");
await importShared("@jupyterlite/pyodide-kernel"); // later, its download would wait for other plugins

const KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel";
const SERVICE_WORKER_TIMEOUT_MS = 3000;
const site = JSON.parse(PageConfig.getOption("lsqSite"));

/** Return whether a service worker controls the page. A kernel reaches the files through it. */
async function waitForServiceWorker(manager) {
  await manager.ready;
  const { active } = await navigator.serviceWorker.ready;
  if (active.state === "activating") {
    await new Promise((resolve) => active.addEventListener("statechange", resolve));
  }
  return navigator.serviceWorker.controller !== null;
}

async function startKernel(app, serviceWorkerManager) {
  const path = new URLSearchParams(location.search).get("path");
  if (!Object.hasOwn(site.checksums, path) || !navigator.serviceWorker) return;
  const timeout = new Promise((resolve) => setTimeout(resolve, SERVICE_WORKER_TIMEOUT_MS, false));
  if (!(await Promise.race([waitForServiceWorker(serviceWorkerManager), timeout]))) return;
  await app.activatePlugin(KERNEL_PLUGIN);
  const session = await app.serviceManager.sessions.startNew(
    { path, name: path, type: "notebook", kernel: { name: "python" } },
    { kernelConnectionOptions: { handleComms: false } }, // widgets use the notebook's connection
  );
  session.dispose();
}

export default {
  id: "lsq-helpers:site-early-kernel",
  autoStart: true,
  requires: [IServiceWorkerManager],
  // Jupyter opens no document until this resolves, so no second kernel can start. If it starts
  // none, the notebook starts its own.
  activate: (app, serviceWorkerManager) => startKernel(app, serviceWorkerManager).catch(console.warn),
};
