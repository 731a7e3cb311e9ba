// JupyterLab ignores the alt text in an output's metadata. This puts it on the image.
import { importShared } from "../host.js";

const { IRenderMimeRegistry } = await importShared("@jupyterlab/rendermime");

const MEDIA_TYPES = ["image/png", "image/svg+xml"];

function addAltText(factory) {
  const createRenderer = factory.createRenderer.bind(factory);
  factory.createRenderer = (options) => {
    const renderer = createRenderer(options);
    const render = renderer.render.bind(renderer);
    renderer.render = async (model) => {
      await render(model);
      const altText = model.metadata[options.mimeType]?.alt ?? model.metadata.alt;
      if (altText) renderer.node.querySelector("img")?.setAttribute("alt", altText);
    };
    return renderer;
  };
}

export default {
  id: "lsq-helpers:alt-text",
  autoStart: true,
  requires: [IRenderMimeRegistry],
  activate(app, registry) {
    // Each notebook has a clone of the registry, but all of the clones share its factories.
    for (const mediaType of MEDIA_TYPES) addAltText(registry.getFactory(mediaType));
  },
};
