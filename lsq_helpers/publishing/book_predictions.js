// Appended to prediction_form.js by book_predictions.py. Without scripts, every result is shown.

const SETTING_KEY = "lsq-ask-predictions";
const markers = document.querySelectorAll("[data-lsq-question]");
const getStorageKey = (marker) => `lsq-prediction-${marker.dataset.lsqQuestion}`;
const isEnabled = () => localStorage.getItem(SETTING_KEY) !== "false";
const toggle = createElement("button", { type: "button", className: "lsq-button" });

function updatePage() {
  toggle.textContent = isEnabled() ? "Show every result" : "Ask for predictions";
  let isOpen = false;
  for (const element of document.querySelectorAll("[data-lsq-question], .lsq-reveal")) {
    if (element.matches(".lsq-reveal")) {
      element.classList.toggle("lsq-mod-hidden", isOpen);
    } else {
      element.hidden = !isEnabled();
      isOpen = isEnabled() && localStorage.getItem(getStorageKey(element)) === null;
    }
  }
  window.dispatchEvent(new Event("resize")); // so that revealed formulas are measured
}

for (const marker of markers) {
  const key = getStorageKey(marker);
  const setPrediction = (value) => {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    updatePage();
  };
  marker.append(createPredictionForm(() => localStorage.getItem(key) ?? undefined, setPrediction));
}

if (markers.length > 0) {
  toggle.onclick = () => {
    localStorage.setItem(SETTING_KEY, !isEnabled());
    updatePage();
  };
  document.querySelector(".lsq-actions").append(toggle);
  updatePage();
}
