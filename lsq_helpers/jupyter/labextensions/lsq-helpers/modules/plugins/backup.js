// The "My work" menu: download every file as one ZIP, and load such a ZIP without losing any work.
import { computeChecksum, downloadBlob, enqueueWrite, findUnusedPath, getPredictions, getPublishedChecksum, isUnedited } from "../files.js";
import { importShared } from "../host.js";
import { readZip, writeZip } from "../zip.js";

const { Dialog, showDialog, showErrorMessage } = await importShared("@jupyterlab/apputils");
const { IDocumentManager } = await importShared("@jupyterlab/docmanager");
const { IMainMenu } = await importShared("@jupyterlab/mainmenu");
const { Menu, Widget } = await importShared("@lumino/widgets");

const MAX_BYTES = 200e6;
const isNotebookPath = (path) => path.endsWith(".ipynb");
const parseJson = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

function getBytes({ content, format }) {
  if (format === "base64") return Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

function encodeBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

async function* listFiles(contents, directory = "") {
  for (const entry of (await contents.get(directory, { content: true })).content) {
    if (entry.type === "directory") yield* listFiles(contents, entry.path);
    else yield entry;
  }
}

function getOpenContexts(app, documents) {
  return [...app.shell.widgets("main")].flatMap((widget) => documents.contextForWidget(widget) ?? []);
}

async function saveOpenDocuments(app, documents) {
  const contexts = getOpenContexts(app, documents).filter((context) => context.model.dirty);
  await Promise.all(contexts.map((context) => context.save()));
}

async function downloadWork(app, documents) {
  await saveOpenDocuments(app, documents);
  const { contents } = app.serviceManager;
  const files = new Map();
  let byteCount = 0;
  for await (const { path, size } of listFiles(contents)) {
    byteCount += size ?? 0;
    if (byteCount > MAX_BYTES) {
      throw new Error(`The files exceed ${MAX_BYTES / 1e6} MB at ${path}. Download large files separately, and delete them here.`);
    }
    files.set(path, getBytes(await contents.get(path, { content: true })));
  }
  downloadBlob(writeZip(files), `least-squares-work-${new Date().toISOString().slice(0, 10)}.zip`);
}

/** Return "skip", "replace" or "keep both" for a file of the backup whose path is in use. */
function resolveConflict(path, existingBytes, incomingBytes) {
  if (!isNotebookPath(path)) {
    const isPrefix = (start, whole) => start.every((byte, index) => byte === whole[index]);
    const isLog = path.endsWith(".jsonl"); // only ever appended to
    if (!isLog && existingBytes.length !== incomingBytes.length) return "keep both";
    if (isPrefix(incomingBytes, existingBytes)) return "skip";
    return isPrefix(existingBytes, incomingBytes) ? "replace" : "keep both";
  }
  const [existing, incoming] = [existingBytes, incomingBytes].map(parseJson);
  const describeWork = (notebook) => JSON.stringify([computeChecksum(notebook), getPredictions(notebook)]);
  if (isUnedited(incoming) || describeWork(existing) === describeWork(incoming)) return "skip";
  return isUnedited(existing) || isUnedited(existing, getPublishedChecksum(incoming)) ? "replace" : "keep both";
}

async function writeFile(contents, path, bytes) {
  const names = path.split("/");
  for (let depth = 1; depth < names.length; depth++) {
    const directory = names.slice(0, depth).join("/");
    const model = await contents.get(directory, { content: false }).catch(() => null);
    if (!model) await contents.save(directory, { type: "directory" });
  }
  const model = isNotebookPath(path)
    ? { type: "notebook", format: "json", content: parseJson(bytes) }
    : { type: "file", format: "base64", content: encodeBase64(bytes) };
  await contents.save(path, model);
}

async function loadWork(app, documents, file) {
  if (file.size > 2 * MAX_BYTES) throw new Error(`${file.name} is too large to be a backup.`);
  const files = await readZip(await file.arrayBuffer()).catch((error) => {
    throw new Error(`${file.name} cannot be read. ${error.message} Choose the file that “Download all my work” saved.`);
  });
  await saveOpenDocuments(app, documents);
  const { contents } = app.serviceManager;
  const lines = [];
  for (const [path, bytes] of files) {
    if (path.split(/[/\\]/).some((name) => /^(\.|__MACOSX$|$)/.test(name))) continue;
    try {
      const existing = await contents.get(path, { content: true }).catch((error) => {
        if (error.response?.status !== 404) throw error;
      });
      const action = existing ? resolveConflict(path, getBytes(existing), bytes) : "replace";
      if (action === "replace") {
        const openContext = getOpenContexts(app, documents).find((context) => context.path === path);
        const write = () => writeFile(contents, path, bytes);
        if (openContext) await enqueueWrite(openContext, () => write().then(() => openContext.revert()));
        else await write();
        lines.push(`${path}: loaded.`);
      } else if (action === "keep both") {
        const newPath = await findUnusedPath(contents, path, "from backup");
        await writeFile(contents, newPath, bytes);
        lines.push(`${path}: the copy here is different, and is kept. The backup's is ${newPath}.`);
      }
    } catch (error) {
      lines.push(`${path}: not loaded. ${error.message}`);
    }
  }
  const list = document.createElement("ul");
  for (const line of lines.length ? lines : ["All the work in the backup is already here."]) {
    list.appendChild(document.createElement("li")).textContent = line;
  }
  const body = new Widget();
  body.node.append(list);
  await showDialog({ title: `Loaded ${file.name}`, body, buttons: [Dialog.okButton()] });
}

export default {
  id: "lsq-helpers:backup",
  autoStart: true,
  requires: [IDocumentManager, IMainMenu],
  activate(app, documents, mainMenu) {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".zip", hidden: true, id: "lsq-backup-input" });
    document.body.append(input);
    input.addEventListener("change", async () => {
      const [file] = input.files;
      await loadWork(app, documents, file).catch((error) => showErrorMessage("Nothing was loaded", error));
      input.value = "";
    });
    app.commands.addCommand("lsq:download-work", {
      label: "Download all my work",
      execute: () => downloadWork(app, documents).catch((error) => showErrorMessage("Nothing was downloaded", error)),
    });
    app.commands.addCommand("lsq:load-work", { label: "Load downloaded work…", execute: () => input.click() });

    const menu = new Menu({ commands: app.commands });
    menu.title.label = "My work";
    menu.addItem({ command: "lsq:download-work" });
    menu.addItem({ command: "lsq:load-work" });
    mainMenu.addMenu(menu, true, { rank: 2000 });
  },
};
