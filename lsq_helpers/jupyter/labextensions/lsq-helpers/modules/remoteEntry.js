// The module federation container that JupyterLab, Notebook and JupyterLite load as a script.
// It replaces a bundler: the plugins are ES modules, served as they are. They are not in a
// directory named "static", which Jupyter tells browsers to cache for a year.
(() => {
  const baseUrl = document.currentScript.src;
  const importModule = (path) => import(new URL(path, baseUrl));
  let shareScope;

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["lsq-helpers"] = {
    init(scope) {
      shareScope = scope;
    },
    async get() {
      (await importModule("host.js")).setShareScope(shareScope);
      const { default: plugins } = await importModule("index.js");
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
