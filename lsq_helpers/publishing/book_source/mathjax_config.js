window.MathJax = {
  loader: {
    load: ["input/tex", "output/chtml", "a11y/assistive-mml"],
    paths: { fonts: "[mathjax]" },
  },
  output: { font: "mathjax-tex", displayOverflow: "linebreak" },
  options: { ignoreHtmlClass: "tex2jax_ignore|mathjax_ignore", processHtmlClass: "math|output_area" },
  startup: {
    async pageReady() {
      await MathJax.startup.defaultPageReady();
      dispatchEvent(new Event("lsq-typeset"));
    },
  },
};
