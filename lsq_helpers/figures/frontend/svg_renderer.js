// Draws a frame's shapes as SVG. Text is set only through textContent and attributes, so it
// cannot become markup.

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  return element;
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function appendElement(parent, tag, attributes = {}) {
  const namespace = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  return parent.appendChild(setAttributes(document.createElementNS(namespace, tag), attributes));
}

// Gives `parent` one child per item. Reusing elements is fast and keeps the keyboard focus.
function updateChildren(parent, items, getTag, updateChild) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, index) => {
    const existing = parent.children[index];
    const tag = getTag(item);
    const child = existing?.localName === tag ? existing : appendElement(parent, tag);
    if (existing && existing !== child) existing.replaceWith(child);
    updateChild(child, item);
  });
}

// Returns the "d" attribute for paths of `vertexCount` vertices each. A NaN breaks a path.
function formatPathData(coordinates, vertexCount, isClosed) {
  let terminator = isClosed ? "Z" : "";
  if (vertexCount === 1) terminator = "h0"; // a zero-length line with round caps is a dot
  let pathData = "";
  for (let start = 0; start < coordinates.length; start += 2 * vertexCount) {
    let command = "M";
    for (let index = start; index < start + 2 * vertexCount; index += 2) {
      const x = Math.round(coordinates[index] * 10) / 10;
      const y = Math.round(coordinates[index + 1] * 10) / 10;
      const isMissing = Number.isNaN(x + y);
      if (!isMissing) pathData += `${command}${x} ${y}`;
      command = isMissing ? "M" : "L";
    }
    if (command === "L") pathData += terminator;
  }
  return pathData;
}

function drawLabel(element, label, colour) {
  setText(element, label.text);
  setAttributes(element, {
    transform: `translate(${label.x} ${label.y}) rotate(${label.vertical ? -90 : 0})`,
    "text-anchor": label.anchor,
    "font-size": label.size + 1, // browsers' fonts are narrower than matplotlib's
    style: `fill: ${colour}`,
  });
}

function drawPaths(element, paths, colour, coordinates) {
  setAttributes(element, {
    d: formatPathData(coordinates.subarray(...paths.points), paths.vertexCount, paths.fill > 0),
    style: `stroke: ${colour}; fill: ${paths.fill ? colour : "none"}`,
    "stroke-width": paths.width,
    "stroke-opacity": paths.opacity,
    "fill-opacity": paths.fill,
    "stroke-dasharray": paths.dashed ? `${3 * paths.width} ${2.5 * paths.width}` : "none",
  });
}

// Each layer is a nested <svg>, which clips its contents.
function drawLayers(parent, frame, coordinates, getThemeColour) {
  const getShapeTag = (shape) => ("text" in shape ? "text" : "path");
  const drawShape = (element, shape) => {
    const colour = getThemeColour(shape.colour);
    if ("text" in shape) drawLabel(element, shape, colour);
    else drawPaths(element, shape, colour, coordinates);
  };
  updateChildren(parent, frame.layers, () => "svg", (layer, { clip, shapes }) => {
    const [x, y, width, height] = clip ?? [0, 0, ...frame.size];
    setAttributes(layer, { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` });
    layer.classList.toggle("lsq-primitives", Boolean(clip));
    updateChildren(layer, shapes, getShapeTag, drawShape);
  });
}

function drawReadout(parent, readings, getThemeColour) {
  updateChildren(parent, readings, () => "span", (element, { text, colour }) => {
    setText(element, text);
    setAttributes(element, {
      class: colour ? "lsq-legend-entry" : "",
      style: colour ? `--legend-colour: ${getThemeColour(colour)}` : "",
    });
  });
}
