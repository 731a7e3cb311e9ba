// The report's figure. Python decides which point a click means.

const LINE_PIXELS = 96; // RASTER_LINE_PIXELS in labels.py

function rasterizeLine(text) {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d");
  const font = `${LINE_PIXELS / 1.3}px sans-serif`;
  context.font = font;
  canvas.width = Math.ceil(context.measureText(text).width) + 2;
  canvas.height = LINE_PIXELS;
  // Resizing a canvas resets its context.
  Object.assign(context, { font, textBaseline: "middle", fillStyle: "#222" });
  context.fillText(text, 1, LINE_PIXELS / 2);
  return canvas.toDataURL("image/png").split(",")[1];
}

function render({ model, el }) {
  const image = document.createElement("img");
  image.style.cssText = "max-width: 100%; cursor: crosshair";
  image.title = "Click a point to exclude it, and again to restore it";
  image.addEventListener("click", (event) => {
    const box = image.getBoundingClientRect();
    const left = (event.clientX - box.left) / box.width;
    const top = (event.clientY - box.top) / box.height;
    model.send({ click: [left, top] });
  });

  function updateImage() {
    const { png, alt, width } = model.get("image");
    Object.assign(image, { src: `data:image/png;base64,${png}`, alt, width });
  }

  function sendLines() {
    const lines = model.get("lines_to_rasterize");
    if (lines.length) {
      model.send({ lines: Object.fromEntries(lines.map((line) => [line, rasterizeLine(line)])) });
    }
  }

  model.on("change:image", updateImage);
  model.on("change:lines_to_rasterize", sendLines);
  updateImage();
  sendLines();
  el.append(image);
}

export default { render };
