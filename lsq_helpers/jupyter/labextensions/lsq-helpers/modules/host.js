// Access to the application that loaded this extension.

let shareScope;

export function setShareScope(scope) {
  shareScope = scope;
}

/** Return the application's own instance of a package such as "@jupyterlab/notebook". */
export async function importShared(packageName) {
  const versions = Object.values(shareScope[packageName] ?? {});
  if (versions.length === 0) throw new Error(`The application does not share ${packageName}.`);
  const provider = versions.find((version) => version.loaded) ?? versions[0];
  const factory = await provider.get();
  return factory();
}

/** Add the style sheet at `url` to the page. */
export function addStyleSheet(url) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: url });
  document.head.append(link);
}
