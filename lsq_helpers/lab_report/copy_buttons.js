// Buttons that copy text. A browser allows that only during a click, so Python cannot do it.

function copyToClipboard(contentByType) {
  // navigator.clipboard does not exist on a server without HTTPS; the copy event always does.
  function setData(event) {
    for (const [type, text] of Object.entries(contentByType)) {
      event.clipboardData.setData(type, text);
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  window.addEventListener("copy", setData, true);
  const isCopied = document.execCommand("copy");
  window.removeEventListener("copy", setData, true);
  return isCopied;
}

function render({ model, el }) {
  function updateButtons() {
    const status = document.createElement("span");
    status.role = "status";
    const buttons = Object.entries(model.get("contents")).map(([caption, contentByType]) => {
      const button = document.createElement("button");
      button.className = "jupyter-widgets jupyter-button widget-button";
      button.style.width = "7.5em";
      button.textContent = caption;
      button.addEventListener("click", () => {
        status.textContent = copyToClipboard(contentByType) ? " Copied." : " Not copied.";
      });
      return button;
    });
    el.replaceChildren(...buttons, status);
  }
  model.on("change:contents", updateButtons);
  updateButtons();
}

export default { render };
