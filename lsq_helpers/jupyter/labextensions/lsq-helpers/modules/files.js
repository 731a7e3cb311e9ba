// What the backup, submission and site plugins share about files.
import { computeCrc32 } from "./zip.js";

export const joinLines = (text) => (Array.isArray(text) ? text.join("") : text);

/** Return the checksum of a notebook's sources, as publishing/site_notebooks.py computes it. */
export function computeChecksum(notebook) {
  const sources = notebook.cells.map((cell) => joinLines(cell.source)).join("\0");
  return computeCrc32(new TextEncoder().encode(sources));
}

export const getPredictions = (notebook) => notebook.cells.flatMap((cell) => cell.metadata?.lsq_prediction ?? []);

export const getPublishedChecksum = (notebook) => notebook.metadata?.lsq_site?.checksum;

/** Whether `notebook` has exactly the cells that were published with `checksum`, and no prediction. */
export function isUnedited(notebook, checksum = getPublishedChecksum(notebook)) {
  return computeChecksum(notebook) === checksum && getPredictions(notebook).length === 0;
}

/** Return `path` with " (label)" before its extension, and a number if that file exists. */
export async function findUnusedPath(contents, path, label) {
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? ` (${label})` : ` (${label} ${number})`;
    const candidate = path.replace(/(\.[^./]+)?$/, (extension) => suffix + extension);
    const model = await contents.get(candidate, { content: false }).catch(() => null);
    if (!model) return candidate;
  }
}

const lastWrites = new WeakMap();

/**
 * Run `write` after the earlier writes to the file of `context`. Jupyter takes a write that overlaps
 * its own save for another program's, and offers to overwrite the file.
 */
export function enqueueWrite(context, write) {
  const result = Promise.resolve(lastWrites.get(context)).then(write);
  lastWrites.set(context, result.catch(() => {}));
  return result;
}

export function downloadBlob(blob, fileName) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = fileName;
  link.click();
}
