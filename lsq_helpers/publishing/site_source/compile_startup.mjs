// Usage: node compile_startup.mjs PYODIDE_DIRECTORY WORK_DIRECTORY
// Runs compile_startup.py in Pyodide, because bytecode is specific to the interpreter's version.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideDirectory, workDirectory] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideDirectory, "pyodide.mjs")));
// Column positions are a quarter of the compressed bytecode, and no traceback can show them,
// since the source is not shipped.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/build", workDirectory);
pyodide.runPython(readFileSync(new URL("compile_startup.py", import.meta.url), "utf8"));
