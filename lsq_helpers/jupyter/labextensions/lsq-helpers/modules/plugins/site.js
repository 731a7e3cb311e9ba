// Plugins for the site that `lsq build-site` writes. Anywhere else this module loads none.
import { importShared } from "../host.js";

const { PageConfig } = await importShared("@jupyterlab/coreutils");

const MODULES = ["early_kernel", "execution", "navigation", "storage"];
const names = PageConfig.getOption("lsqSite") ? MODULES : [];
const modules = await Promise.all(names.map((name) => import(`../site/${name}.js`)));
export default modules.flatMap((module) => module.default);
