// Groups a notebook's cells into slides, and selects the slides of a lecture.

const SECTION_HEADING = /^##? +(.+)$/m;
const EXERCISE_HEADING = /^### Exercise /;
const PLAIN_SUPERSCRIPTS = { "^2": "²", "^3": "³" };

function formatTitle(markdown) {
  return markdown.replace(/\^[23]/g, (power) => PLAIN_SUPERSCRIPTS[power]).replace(/[$*`\\]/g, "");
}

/**
 * Return the slides of `panel`, each as {panel, section, cells, steps, notes}.
 * `cells` are on the slide. `steps` are those that take a key press: the first and each fragment.
 */
export function listSlides(panel) {
  const slides = [];
  let section = panel.title.label;
  for (const cell of panel.content.widgets) {
    const type = cell.model.getMetadata("slideshow")?.slide_type;
    if (cell.model.type === "markdown") {
      const heading = SECTION_HEADING.exec(cell.model.sharedModel.source);
      if (heading) section = formatTitle(heading[1]);
    }
    if (type === "skip") continue;
    if (type === "notes") {
      slides.at(-1)?.notes.push(cell);
      continue;
    }
    const startsSlide = type === "slide" || type === "subslide" || slides.length === 0;
    if (startsSlide) slides.push({ panel, section, cells: [], steps: [], notes: [] });
    slides.at(-1).cells.push(cell);
    if (startsSlide || type === "fragment") slides.at(-1).steps.push(cell);
  }
  return slides;
}

/**
 * Return the slides in `ranges`, without exercises. A range is [first, end]: text that is on its
 * first slide, and text that is on the slide after its last. An omitted `end` is the lesson's end.
 */
export function selectSlides(slides, ranges) {
  const getSource = (cell) => cell.model.sharedModel.source;
  const findIndex = (text) => {
    const index = slides.findIndex(({ cells }) => cells.some((cell) => getSource(cell).includes(text)));
    if (index >= 0) return index;
    const path = slides[0].panel.context.path;
    throw new Error(`No slide of ${path} contains "${text}". Restore that text, or use Present.`);
  };
  return ranges
    .flatMap(([first, end]) => slides.slice(findIndex(first), end && findIndex(end)))
    .filter(({ cells }) => !EXERCISE_HEADING.test(getSource(cells[0])));
}
