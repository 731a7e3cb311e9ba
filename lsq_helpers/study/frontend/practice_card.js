// Draws a practice card. All HTML comes from the kernel's Markdown renderer, which escapes text.

const RESPONSE_TIMEOUT_MILLISECONDS = 4000;
const NO_RESPONSE_NOTICE =
  "Python is not responding. If it is busy, wait. If it was restarted, choose " +
  "Run ▸ Run All Above Selected Cell, and then run this cell.";

const CARD_HTML = `
  <div class="lsq-practice-header"><strong data-text="heading"></strong><span data-text="summary"></span></div>
  <div data-html="statement" tabindex="-1"></div>
  <div class="lsq-practice-fields"></div>
  <div class="lsq-practice-example" data-text="example"></div>
  <div class="lsq-practice-buttons">
    <button type="submit" value="check">Check</button>
    <button type="button" value="hint">Hint</button>
    <button type="button" value="solution">Solution</button>
    <button type="button" value="next">Next</button>
  </div>
  <div class="lsq-practice-notice" role="alert"></div>
  <div data-html="feedback" role="status"></div>
  <div data-html="notes" aria-live="polite"></div>`;

function createElement(tagName, properties, ...children) {
  const element = Object.assign(document.createElement(tagName), properties);
  element.append(...children);
  return element;
}

function createField(labelHtml, index, options) {
  const name = `part${index}`;
  if (!options) {
    const input = createElement("input", { name, type: "text", autocomplete: "off", spellcheck: false });
    input.setAttribute("autocapitalize", "off");
    const caption = createElement("span", { innerHTML: labelHtml });
    input.setAttribute("aria-label", caption.textContent.trim());
    return createElement("label", {}, caption, input);
  }
  const radios = options.map((value) =>
    createElement("label", {}, createElement("input", { name, type: "radio", value }), value),
  );
  return createElement("fieldset", {}, createElement("legend", { innerHTML: labelHtml }), ...radios);
}

function render({ model, el }) {
  const form = createElement("form", { className: "lsq-practice", innerHTML: CARD_HTML });
  // Without this, JupyterLab takes keys that are pressed on a button as notebook shortcuts.
  form.dataset.lmSuppressShortcuts = "true";
  el.append(form);
  const getButton = (action) => form.querySelector(`button[value=${action}]`);
  const notice = form.querySelector(".lsq-practice-notice");
  let shownState = {};
  let noticeTimer;

  function clearNotice() {
    clearTimeout(noticeTimer);
    notice.textContent = "";
  }

  function sendAction(action) {
    const values = new FormData(form);
    const texts = shownState.labels.map((_, index) => values.get(`part${index}`) ?? "");
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => (notice.textContent = NO_RESPONSE_NOTICE), RESPONSE_TIMEOUT_MILLISECONDS);
    model.send({ action, texts, problem_number: shownState.problem_number });
  }

  function updateCard() {
    const state = model.get("view_state");
    const hadFocus = form.contains(document.activeElement);
    const isNewProblem = state.problem_number !== shownState.problem_number;
    for (const element of form.querySelectorAll("[data-text]")) {
      element.textContent = state[element.dataset.text];
    }
    for (const element of form.querySelectorAll("[data-html]")) {
      const key = element.dataset.html;
      if (state[key] !== shownState[key]) element.innerHTML = state[key];
    }
    if (isNewProblem) {
      const fields = state.labels.map((label, index) => createField(label, index, state.options?.[index]));
      form.querySelector(".lsq-practice-fields").replaceChildren(...fields);
    }
    form.dataset.status = state.status;
    form.dataset.problemNumber = state.problem_number;
    // aria-disabled, since a disabled button would drop the keyboard focus.
    getButton("hint").ariaDisabled = !state.has_more_hints;
    getButton("solution").ariaDisabled = state.is_finished;
    if (hadFocus && isNewProblem) form.querySelector("[data-html=statement]").focus();
    else if (hadFocus && state.is_finished && !shownState.is_finished) getButton("next").focus();
    shownState = state;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    sendAction("check");
  });
  // JupyterLab blocks the browser's own handling of Enter in an output.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) (event.target.closest("button") ?? getButton("check")).click();
  });
  for (const action of ["hint", "solution", "next"]) {
    getButton(action).addEventListener("click", () => sendAction(action));
  }
  model.on("change:view_state", updateCard);
  model.on("msg:custom", clearNotice);
  updateCard();
  return () => {
    model.off("change:view_state", updateCard);
    model.off("msg:custom", clearNotice);
  };
}

export default { render };
