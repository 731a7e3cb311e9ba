// The kernel's worker imports this module in place of Pyodide's. It reports progress and errors
// to loading.html, starts from precompiled modules, and installs lsq_import_hook.py.

const resolveUrl = (path) => new URL(path, import.meta.url).href;
const getFileName = (url) => new URL(url).pathname.split("/").pop();
const nativeFetch = globalThis.fetch.bind(globalThis);

export async function loadPyodide({ course, statusChannel, stdout, stderr }) {
  const channel = new BroadcastChannel(statusChannel);
  const report = (status) => channel.postMessage(status);
  report({ text: "Downloading Python", fraction: 0 });
  // Pyodide only logs some failures, and then waits forever.
  const failure = Promise.withResolvers();
  const stopMonitoring = monitorStartup(course.startupBytes, report, failure.reject);
  try {
    const loading = startPython(course, report, { stdout, stderr });
    const pyodide = await Promise.race([loading, failure.promise]).finally(stopMonitoring);
    reportLibraryDownloads(report);
    report({ done: true });
    return pyodide;
  } catch (error) {
    report({ error: String(error.message).trim().split("\n").at(-1) });
    throw error;
  }
}

async function startPython(course, report, streams) {
  const indexURL = resolveUrl(course.distribution);
  const importScript = (name) => import(`${indexURL}${name}.${course.moduleSuffix}`);
  const prefetchedFiles = new Map();
  async function prefetchFile(url) {
    prefetchedFiles.set(url, await (await fetch(url)).arrayBuffer());
  }

  const lockPromise = fetch(`${indexURL}pyodide-lock.json`).then(async (response) => {
    const lock = await response.json();
    for (const entry of Object.values(lock.packages)) {
      entry.file_name = new URL(entry.file_name, indexURL).href;
    }
    for (const [name, entry] of Object.entries(course.packages)) {
      lock.packages[name] = { ...entry, file_name: resolveUrl(entry.file_name) };
    }
    return lock;
  });
  const filesPromise = lockPromise.then(({ packages }) => {
    const wheelUrls = ["numpy", "lsq-helpers"].map((name) => packages[name].file_name);
    return Promise.all([resolveUrl(course.kernelArchive), ...wheelUrls].map(prefetchFile));
  });
  const pyodidePromise = Promise.all([importScript("pyodide"), importScript("pyodide.asm")]).then(
    ([loader, emscripten]) =>
      loader.loadPyodide({
        ...streams,
        indexURL,
        packageBaseUrl: indexURL,
        lockFileContents: lockPromise,
        stdLibURL: resolveUrl(course.startupArchive),
        createPyodideModule: emscripten.default,
      }),
  );
  const [pyodide, lock] = await Promise.all([pyodidePromise, lockPromise, filesPromise]);

  function download(path) {
    const url = resolveUrl(path);
    const content = prefetchedFiles.get(url);
    prefetchedFiles.delete(url);
    return content ?? downloadSynchronously(url, report);
  }

  report({ text: "Starting Python" });
  for (const name of course.startupPackages) {
    pyodide.loadedPackages[lock.packages[name]?.name ?? name] = "default channel";
  }
  const hook = pyodide.pyimport("lsq_import_hook");
  hook.start_kernel(JSON.stringify(lock), pyodide.loadedPackages, download);
  return pyodide;
}

/** Return the ArrayBuffer at `url`, or undefined if the request fails. */
function downloadSynchronously(url, report) {
  report({ text: `Downloading ${getFileName(url).split("-")[0]}` });
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    return request.status === 200 ? request.response : undefined;
  } catch {
    return undefined;
  } finally {
    report({ done: true });
  }
}

/** Count the bytes of every fetch, and call `onError` if one fails. Returns the undo function. */
function monitorStartup(expectedBytes, report, onError) {
  const nativeInstantiate = WebAssembly.instantiateStreaming;
  let receivedBytes = 0;
  let reportedPercent = 0;
  let isActive = true;

  async function countBytes(response) {
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      receivedBytes += chunk.value.length;
      const percent = Math.min(100, Math.floor((100 * receivedBytes) / expectedBytes));
      if (isActive && percent > reportedPercent) {
        reportedPercent = percent;
        report({ text: "Downloading Python", fraction: percent / 100 });
      }
    }
  }

  globalThis.fetch = async (resource, options) => {
    const url = new URL(resource.url ?? resource, import.meta.url);
    const fail = (reason) => {
      const error = new Error(`${getFileName(url)} could not be downloaded from ${url.host} (${reason}).`);
      onError(error);
      throw error;
    };
    const response = await nativeFetch(resource, options).catch(() => fail("no connection"));
    if (!response.ok) fail(`HTTP status ${response.status}`);
    countBytes(response.clone()).catch(() => fail("connection lost"));
    return response;
  };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const response = await source;
      // Streaming compilation requires a media type that not every host sends.
      if (response.headers.get("Content-Type") === "application/wasm") {
        return await nativeInstantiate(response, imports);
      }
      return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
    } catch (error) {
      onError(new Error(`This browser could not run Python's WebAssembly: ${error.message}`));
      throw error;
    }
  };
  return () => {
    isActive = false;
    globalThis.fetch = nativeFetch;
    WebAssembly.instantiateStreaming = nativeInstantiate;
  };
}

/** Report the wheels that Pyodide downloads for a cell's own import statements. */
function reportLibraryDownloads(report) {
  let pendingCount = 0;
  globalThis.fetch = async (resource, options) => {
    const url = new URL(resource.url ?? resource, import.meta.url);
    if (!url.pathname.endsWith(".whl")) return nativeFetch(resource, options);
    pendingCount += 1;
    report({ text: `Downloading ${getFileName(url).split("-")[0]}` });
    try {
      const response = await nativeFetch(resource, options);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      pendingCount -= 1;
      if (pendingCount === 0) report({ done: true });
    }
  };
}
