// Fits a slide to a screen. `lsq export-slides` inlines this file, so it imports nothing.
//
// The slide is laid out in a box of the screen's shape, which a transform scales to the screen.
// The smallest box that holds the slide gives the largest text. Figures then grow into any
// height that is left.

const MIN_LAYOUT_AREA = 1000 * 562; // limits the text size, so that slides look alike
const MAX_LAYOUT_GROWTH = 2.2; // a slide that needs more would be illegible, and scrolls instead
const MAX_FIGURE_SCALE = 2;
const BISECTION_STEP_COUNT = 6;

// Returns the value nearest to `preferred` that passes `isValid`, or else `fallback`.
function findNearestValid(preferred, fallback, isValid) {
  if (isValid(preferred)) return preferred;
  let [invalid, valid] = [preferred, fallback];
  for (let step = 0; step < BISECTION_STEP_COUNT; step++) {
    const midpoint = (invalid + valid) / 2;
    if (isValid(midpoint)) valid = midpoint;
    else invalid = midpoint;
  }
  return valid;
}

/** Return whether `content` is within `box`, and none of `panes` scrolls horizontally. */
export function isFitting({ box, content, panes }) {
  const isTooWide = (pane) => pane.scrollWidth > pane.clientWidth + 1;
  return content.offsetHeight <= box.clientHeight && !panes.some(isTooWide);
}

/** Size and scale `slide.box` to cover `width` by `height` pixels. */
export function fitSlide(slide, width, height) {
  const { style } = slide.box;
  const applyLayoutWidth = (layoutWidth) => {
    style.setProperty("--lsq-layout-width", `${layoutWidth}px`);
    style.setProperty("--lsq-layout-height", `${(layoutWidth * height) / width}px`);
    style.setProperty("--lsq-scale", width / layoutWidth);
    return isFitting(slide);
  };
  const applyFigureScale = (figureScale) => {
    style.setProperty("--lsq-figure-scale", figureScale);
    return isFitting(slide);
  };
  const minWidth = Math.sqrt((MIN_LAYOUT_AREA * width) / height);
  style.setProperty("--lsq-figure-scale", 1);
  applyLayoutWidth(findNearestValid(minWidth, MAX_LAYOUT_GROWTH * minWidth, applyLayoutWidth));
  if (slide.hasFigure) applyFigureScale(findNearestValid(MAX_FIGURE_SCALE, 1, applyFigureScale));
}
