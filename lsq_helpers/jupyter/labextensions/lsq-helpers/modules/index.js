// One line for each module in plugins/. Its default export is a plugin or a list of plugins.
const PLUGIN_MODULES = [
  "alt_text",
  "predictions",
  "resume",
  "updates",
  "slides",
  "backup",
  "submit",
  "site",
  "widget_timeout",
];

const modules = await Promise.all(PLUGIN_MODULES.map((name) => import(`./plugins/${name}.js`)));
export default modules.flatMap((module) => module.default);
