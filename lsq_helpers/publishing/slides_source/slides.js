// Starts reveal.js. The page puts slides/fit.js, which defines fitSlide, before this script.

const [PAGE_WIDTH, PAGE_HEIGHT, PAGE_FOOTER_HEIGHT] = [1280, 720, 36]; // as in slides.css
const FIT_PROPERTIES = ["layout-width", "layout-height", "scale", "figure-scale"];

function describeSlide(section) {
  return {
    box: section.querySelector(".box"),
    content: section.querySelector(".content"),
    panes: [...section.querySelectorAll(".content, .content > div, pre")],
    hasFigure: section.querySelector("img") !== null,
  };
}

// A script cannot measure the printed layout, so each slide's fit is stored beforehand.
function storePrintFit(section) {
  const slide = describeSlide(section);
  fitSlide(slide, PAGE_WIDTH, PAGE_HEIGHT - PAGE_FOOTER_HEIGHT);
  const { style } = slide.box;
  for (const name of FIT_PROPERTIES) {
    style.setProperty(`--print-${name}`, style.getPropertyValue(`--lsq-${name}`));
  }
}

function fitCurrentSlide() {
  const section = Reveal.getCurrentSlide();
  const footerHeight = section.querySelector("footer").offsetHeight;
  fitSlide(describeSlide(section), innerWidth, innerHeight - footerHeight);
}

await MathJax.startup.promise;
await Promise.allSettled([...document.images].map((image) => image.decode()));
document.querySelectorAll(".slides > section").forEach(storePrintFit);
document.body.classList.remove("loading");
await Reveal.initialize({
  disableLayout: true,
  controlsTutorial: false,
  hash: true,
  hashOneBasedIndex: true,
  progress: false,
  scrollActivationWidth: null,
  transition: "none",
});
Reveal.on("slidechanged", fitCurrentSlide);
addEventListener("resize", fitCurrentSlide);
addEventListener("toggle", fitCurrentSlide, { capture: true });
fitCurrentSlide();
