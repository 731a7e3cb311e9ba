// The download buttons, and the cue on whatever is too wide for the screen.
(() => {
  const staticUrl = new URL(".", document.currentScript.src);
  const SCROLLER_SELECTOR = "div.math, .highlight pre, .cell_output .output, .pst-scrollable-table-container";

  // Called by a script in notebooks/. A page on disk may not download a file by a plain link.
  window.saveNotebook = (fileName, text) => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
    link.download = fileName;
    link.click();
  };
  addEventListener("click", ({ target }) => {
    if (!target.dataset?.notebook) return;
    const script = document.createElement("script");
    script.src = new URL(`notebooks/${target.dataset.notebook}.js`, staticUrl);
    document.head.append(script);
  });

  function markOverflow() {
    const scrollers = [...document.querySelectorAll(`article :is(${SCROLLER_SELECTOR})`)];
    const overflows = scrollers.map((scroller) => scroller.scrollWidth > scroller.clientWidth + 1);
    scrollers.forEach((scroller, index) => {
      scroller.classList.toggle("lsq-overflow", overflows[index]);
      if (overflows[index]) scroller.tabIndex = 0; // so that the arrow keys scroll it
      else scroller.removeAttribute("tabindex");
    });
  }
  for (const name of ["load", "resize", "toggle", "lsq-typeset"]) addEventListener(name, markOverflow, true);
  document.fonts.addEventListener("loadingdone", markOverflow);
})();
