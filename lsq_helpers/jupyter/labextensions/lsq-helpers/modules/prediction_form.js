// The form under a "Predict" question. JupyterLab and the book both use it.

function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Return an element that asks for a prediction, or shows the one that was made.
 * `getPrediction()` gives the text, "" if the question was skipped, or undefined if it is open.
 * `setPrediction(value)` stores any of those.
 */
export function createPredictionForm(getPrediction, setPrediction) {
  const form = createElement("form", { className: "lsq-prediction" });

  function update(value) {
    setPrediction(value);
    render();
    form.querySelector("input, button").focus({ preventScroll: true });
  }

  function createButton(textContent, onclick) {
    return createElement("button", { type: "button", textContent, onclick });
  }

  function render() {
    const prediction = getPrediction();
    if (prediction !== undefined) {
      const text = prediction ? `Your prediction: ${prediction}` : "You skipped this prediction.";
      const again = createButton("Predict again", () => update(undefined));
      form.replaceChildren(createElement("span", { role: "status" }, text), again);
      return;
    }
    const input = createElement("input", { required: true, autocomplete: "off" });
    form.onsubmit = (event) => {
      event.preventDefault();
      if (input.value.trim()) update(input.value.trim());
    };
    form.replaceChildren(
      createElement("label", {}, "Your prediction", input),
      createElement("button", { type: "submit" }, "Commit"),
      createButton("Skip", () => update("")),
    );
  }

  render();
  return form;
}
