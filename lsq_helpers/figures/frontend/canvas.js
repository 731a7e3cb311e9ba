// The widget's view: it draws each frame, and reports pointer and keyboard input in pixels.
// canvas.py appends this file to the others in this directory, whose functions it calls.

const ARROW_DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const KEY_STEP_PIXELS = 2;
const MOUSE_HIT_RADIUS = 16;
const TOUCH_HIT_RADIUS = 28;
const FOCUS_RING_RADIUS = 14;
const STALLED_MESSAGE =
  "Python is not answering. If no cell is running, choose Run ▸ Run All Cells.";

function containsPoint([left, top, width, height], [x, y]) {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

// Returns what can be dragged or focused: each handle, and each panel that accepts "turn".
function listTargets(frame, coordinates) {
  const targets = [];
  frame.panels.forEach(({ rectangle, handles, acceptsTurn }, panel) => {
    handles.forEach((properties, handle) => {
      const points = coordinates.subarray(...properties.points);
      const pointCount = points.length / 2;
      if (pointCount) targets.push({ ...properties, rectangle, panel, handle, points, pointCount });
    });
    if (acceptsTurn) {
      targets.push({ name: "Turn the picture", isPanel: true, rectangle, panel, pointCount: 0 });
    }
  });
  return targets.map((target, id) => ({ ...target, id }));
}

// A point that is out of view is reached at the panel's edge.
function getClampedPosition({ rectangle, points }, index) {
  const [left, top, width, height] = rectangle;
  const [x, y] = points.subarray(2 * index);
  return [Math.min(Math.max(x, left), left + width), Math.min(Math.max(y, top), top + height)];
}

function describeKeys(target) {
  let description = "Arrow keys move it; hold Shift for long steps.";
  if (target.pointCount > 1) description += " N and P pick the next and previous point.";
  if (target.isRemovable) description += " Delete removes it.";
  return description;
}

class CanvasView {
  targets = [];
  selectedIndices = new Map(); // by target id: the point that keys act on
  drag = null;
  isBackgroundPressed = false;
  isTapPending = false; // a tap may add a point, whose index is unknown until Python replies

  constructor(model, container, signal) {
    this.model = model;
    this.root = appendElement(container, "div", { class: "lsq-canvas" });
    this.svg = appendElement(this.root, "svg", { role: "group" });
    this.layers = appendElement(this.svg, "g", { "aria-hidden": true });
    this.focusRings = appendElement(this.svg, "g", { class: "lsq-focus-rings" });
    this.readout = appendElement(this.root, "div", { class: "lsq-readout", role: "status" });
    this.note = appendElement(this.root, "div", { class: "lsq-note", role: "status" });
    const warning = appendElement(this.root, "div", { class: "lsq-stalled", role: "status" });
    setText(warning, STALLED_MESSAGE);
    this.sendEvent = createEventQueue(model, this.root, signal, () => this.drawFocusRings());
    this.addListeners(signal);
    this.drawFrame();
  }

  addListeners(signal) {
    const { model, root, svg } = this;
    svg.addEventListener("pointerdown", (event) => this.handlePointerDown(event));
    svg.addEventListener("pointermove", (event) => this.handlePointerMove(event));
    svg.addEventListener("lostpointercapture", (event) => {
      if (event.isPrimary) this.drag = null;
    });
    svg.addEventListener("click", (event) => this.handleClick(event));
    for (const type of ["touchstart", "mousedown"]) {
      svg.addEventListener(type, (event) => this.suppressDefaultAction(event), { passive: false });
    }
    this.focusRings.addEventListener("keydown", (event) => this.handleKeyDown(event));
    for (const type of ["focusin", "focusout"]) {
      root.addEventListener(type, () => this.drawFocusRings());
    }

    // The toolbar is attached by the time that the canvas has a size.
    const handleToolbarKeyDown = (event) => this.handleToolbarKeyDown(event);
    const observer = new ResizeObserver(() => {
      const figure = root.closest(".lsq-figure");
      if (!figure) return;
      configureSliders(figure, signal);
      figure.addEventListener("keydown", handleToolbarKeyDown, { signal });
    });
    observer.observe(root);

    const drawFrame = () => this.drawFrame();
    model.on("change:frame", drawFrame);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      model.off("change:frame", drawFrame);
    });
  }

  drawFrame() {
    const frame = this.model.get("frame");
    const { buffer, byteOffset, byteLength } = frame.coordinates;
    const coordinates = new Float32Array(buffer.slice(byteOffset, byteOffset + byteLength));
    const darkColours = this.model.get("dark_colours");
    const getThemeColour = (colour) => `light-dark(${colour}, ${darkColours[colour] ?? colour})`;
    setAttributes(this.svg, { viewBox: `0 0 ${frame.size.join(" ")}`, "aria-label": frame.alt });
    drawLayers(this.layers, frame, coordinates, getThemeColour);
    drawReadout(this.readout, frame.readout, getThemeColour);
    this.frame = frame;
    this.targets = listTargets(frame, coordinates);
    this.drawFocusRings();
  }

  // Draws one focusable outline per target, and the note or the hint that goes with the focus.
  drawFocusRings() {
    if (!this.drag && this.root.dataset.waiting !== "true") {
      this.isTapPending = false;
      for (const { id, selectedIndex } of this.targets) {
        if (selectedIndex != null) this.selectedIndices.set(id, selectedIndex);
      }
    }
    updateChildren(this.focusRings, this.targets, () => "rect", (element, target) => {
      const index = this.getSelectedIndex(target);
      let [x, y, width, height] = target.rectangle;
      if (!target.isPanel) {
        [x, y] = getClampedPosition(target, index).map((centre) => centre - FOCUS_RING_RADIUS);
        width = height = 2 * FOCUS_RING_RADIUS;
      }
      const ordinal = target.pointCount > 1 ? ` ${index + 1} of ${target.pointCount}` : "";
      setAttributes(element, {
        x,
        y,
        width,
        height,
        rx: FOCUS_RING_RADIUS,
        tabindex: 0,
        role: "application",
        "aria-label": target.name + ordinal,
        "aria-description": describeKeys(target),
      });
    });
    const focused = this.targets.find(({ id }) =>
      this.focusRings.children[id].matches(":focus-visible"));
    const hint = focused ? describeKeys(focused) : this.model.get("hint");
    setText(this.note, this.frame.note || hint);
    this.note.classList.toggle("lsq-hint", !this.frame.note);
  }

  getSelectedIndex(target) {
    return Math.min(this.selectedIndices.get(target.id) ?? 0, target.pointCount - 1);
  }

  sendTargetEvent(kind, target, details = {}) {
    const isIndexUnknown = this.isTapPending && target.selectedIndex != null;
    const index = isIndexUnknown ? null : this.getSelectedIndex(target);
    this.sendEvent({ kind, panel: target.panel, handle: target.handle, index, ...details });
  }

  selectPoint(target, index) {
    this.isTapPending = false;
    this.selectedIndices.set(target.id, index);
  }

  focusTarget(target) {
    this.focusRings.children[target?.id]?.focus({ preventScroll: true, focusVisible: false });
  }

  // Returns the pointer's position in the scene's pixels, at any scale of the page.
  getPointerPosition({ clientX, clientY }) {
    const bounds = this.svg.getBoundingClientRect();
    const scale = this.frame.size[0] / bounds.width;
    return [(clientX - bounds.left) * scale, (clientY - bounds.top) * scale];
  }

  // Returns the nearest point within the hit radius, or else a target that covers the panel.
  findHit(event) {
    const pointer = this.getPointerPosition(event);
    // On a narrow screen the scene shrinks, but a fingertip does not.
    const shrinkFactor = Math.max(1, this.frame.size[0] / this.svg.getBoundingClientRect().width);
    const radius = event.pointerType === "touch" ? TOUCH_HIT_RADIUS : MOUSE_HIT_RADIUS;
    let minDistance = radius * shrinkFactor;
    let hit = null;
    for (const target of this.targets) {
      for (let index = 0; index < target.pointCount; index++) {
        const [x, y] = getClampedPosition(target, index);
        const offset = [x - pointer[0], y - pointer[1]];
        const distance = Math.hypot(...offset) - (target.isMarker ? 4 : 0); // markers are larger
        if (distance >= minDistance) continue;
        minDistance = distance;
        hit = { target, index, offset };
      }
    }
    if (hit) return hit;
    const target = this.targets.find(({ anywhere, isPanel, rectangle }) =>
      (anywhere || isPanel) && containsPoint(rectangle, pointer));
    return target ? { target, index: 0, offset: [0, 0], movesAtOnce: target.anywhere } : null;
  }

  // Returns the index of the panel under the pointer if it accepts "tap", or else -1.
  findTappedPanel(event) {
    const pointer = this.getPointerPosition(event);
    return this.frame.panels.findIndex(({ acceptsTap, rectangle }) =>
      acceptsTap && containsPoint(rectangle, pointer));
  }

  handlePointerDown(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.drag = this.findHit(event);
    this.isBackgroundPressed = !this.drag;
    if (!this.drag) return;
    const { target, index, movesAtOnce } = this.drag;
    this.drag.lastPosition = this.getPointerPosition(event);
    this.selectPoint(target, index);
    this.svg.setPointerCapture(event.pointerId);
    this.focusTarget(target);
    if (movesAtOnce) {
      this.continueDrag(event);
    } else if (!target.isPanel && !target.isMarker) {
      this.sendTargetEvent("step", target, { delta: [0, 0] }); // selects the point in Python
    }
    this.drawFocusRings();
  }

  handlePointerMove(event) {
    if (this.drag && event.isPrimary) this.continueDrag(event);
    else if (this.findHit(event)) this.svg.style.cursor = "grab";
    else this.svg.style.cursor = this.findTappedPanel(event) >= 0 ? "crosshair" : "";
  }

  continueDrag(event) {
    const { target, offset, lastPosition } = this.drag;
    const [x, y] = this.getPointerPosition(event);
    this.drag.lastPosition = [x, y];
    if (target.isPanel) {
      const delta = [x - lastPosition[0], y - lastPosition[1]];
      this.sendEvent({ kind: "turn", panel: target.panel, delta });
    } else {
      this.sendTargetEvent("drag", target, { position: [x + offset[0], y + offset[1]] });
    }
  }

  handleClick(event) {
    const panel = this.findTappedPanel(event);
    if (!this.isBackgroundPressed || panel < 0) return;
    this.sendEvent({ kind: "tap", panel, position: this.getPointerPosition(event) });
    this.isTapPending = true;
    this.focusTarget(this.targets.find((target) => target.panel === panel));
  }

  // Stops a drag from scrolling the page, and the notebook from taking the focus.
  suppressDefaultAction(event) {
    const isTap = event.type === "mousedown" && this.findTappedPanel(event) >= 0;
    if (!this.drag && !isTap) return;
    event.preventDefault();
    event.stopPropagation();
  }

  handleKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = this.targets[[...this.focusRings.children].indexOf(event.target)];
    const stepLength = KEY_STEP_PIXELS * (event.shiftKey ? 10 : 1);
    const delta = ARROW_DIRECTIONS[event.key]?.map((component) => component * stepLength);
    const indexChange = { n: 1, p: -1 }[event.key.toLowerCase()];
    if (delta && target.isPanel) {
      this.sendEvent({ kind: "turn", panel: target.panel, delta: delta.map((step) => 3 * step) });
    } else if (delta) {
      this.sendTargetEvent("step", target, { delta });
    } else if (indexChange && target.pointCount > 1) {
      const index = this.getSelectedIndex(target) + indexChange + target.pointCount;
      this.selectPoint(target, index % target.pointCount);
      this.sendTargetEvent("step", target, { delta: [0, 0] });
    } else if (target.isRemovable && ["Delete", "Backspace"].includes(event.key)) {
      this.sendTargetEvent("remove", target);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation(); // otherwise the notebook moves to another cell or slide
    this.drawFocusRings();
  }

  // After "Add a point" the focus is on the button, and Delete must still remove the new point.
  handleToolbarKeyDown(event) {
    const target = this.targets.find(({ isRemovable }) => isRemovable);
    if (!target || !event.target.matches("button")) return;
    if (!["Delete", "Backspace"].includes(event.key)) return;
    this.sendEvent({ kind: "remove", panel: target.panel, handle: target.handle, index: null });
  }
}

export default {
  render({ model, el, signal }) {
    new CanvasView(model, el, signal);
  },
};
