// Corrections to the ipywidgets sliders in a figure's toolbar.

// ipywidgets parses a typed value with parseFloat, which reads "50%" as 50 and "0,5" as 0.
// This listener runs first, in the capture phase, and rewrites the text as a plain number.
function normalizeTypedValue({ type, key, target }) {
  const isCommitted = type === "focusout" || key === "Enter";
  if (!isCommitted || !target.matches(".widget-readout[contenteditable=true]")) return;
  const value = parseFloat(target.textContent.replace(",", ".").replace("−", "-"));
  target.textContent = target.closest(".lsq-percentage") ? value / 100 : value;
  // ipywidgets listens for "blur" on an ancestor, which the browser's own event never reaches.
  if (type === "focusout") target.dispatchEvent(new FocusEvent("blur", { bubbles: true }));
}

// Idempotent, so it can be called after every layout.
function configureSliders(figure, signal) {
  for (const type of ["keydown", "focusout"]) {
    figure.addEventListener(type, normalizeTypedValue, { capture: true, signal });
  }
  // ipywidgets gives a slider's thumb no accessible name.
  for (const slider of figure.querySelectorAll(".widget-slider")) {
    const name = slider.querySelector("label").textContent;
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", name);
  }
}
