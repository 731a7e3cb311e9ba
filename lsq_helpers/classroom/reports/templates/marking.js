// Keeps a marker's entries in localStorage, and saves them as a CSV file that `lsq grade` reads.
// Students' text reaches this script only through attributes, and is never parsed as HTML.

const COLUMN_NAMES = ["student", "part", "mark", "comment", "submission", "work", "marker", "saved"];

const toolbar = document.getElementById("toolbar");
const markerInput = document.getElementById("marker");
const sectionFilter = document.getElementById("section-filter");
const hideNamesCheckbox = document.getElementById("hide-names");
const onlyUnmarkedCheckbox = document.getElementById("only-unmarked");
const fieldsets = [...document.querySelectorAll("fieldset.entry")];
const answerSections = [...document.querySelectorAll("#answers > section")];

// One key for each entry, so that two tabs do not overwrite each other's work.
const keyPrefix = `lsq-marking|${toolbar.dataset.assignment}|${location.pathname}|`;
const entries = new Map();
let isStorageAvailable = true;

function readStorage() {
  const stored = new Map();
  try {
    for (const [key, text] of Object.entries(localStorage)) {
      if (key.startsWith(keyPrefix)) stored.set(key.slice(keyPrefix.length), JSON.parse(text));
    }
  } catch {
    isStorageAvailable = false;
  }
  return stored;
}

function writeStorage(key, value) {
  try {
    localStorage.setItem(keyPrefix + key, JSON.stringify(value));
  } catch {
    isStorageAvailable = false;
  }
}

// The key includes the work's hash, so an entry never reappears under different work.
function getEntryKey(fieldset) {
  const { student, part, work, submission } = fieldset.dataset;
  return JSON.stringify([student, part, work, submission]);
}

const getFirstInput = (fieldset) => fieldset.elements.mark ?? fieldset.elements.owner;
const getRubricItems = (fieldset) => [...fieldset.querySelectorAll("[data-points]")];

function readEntry(fieldset) {
  const { student = "", part = "", work = "", submission = "", maxPoints } = fieldset.dataset;
  const { mark, comment, owner } = fieldset.elements;
  return {
    student: owner ? owner.value.trim() : student,
    part,
    work,
    submission,
    maxPoints: Number(maxPoints),
    mark: mark?.value.trim() ?? "",
    comment: comment?.value.trim() ?? "",
    rubric: getRubricItems(fieldset).map((item) => [item.value, item.checked]),
    editedAt: new Date().toISOString(),
    isSaved: false,
  };
}

function showEntry(fieldset, entry) {
  const { mark, comment, owner } = fieldset.elements;
  if (owner) {
    owner.value = entry.student;
    return;
  }
  mark.value = entry.mark;
  comment.value = entry.comment;
  const rubric = new Map(entry.rubric);
  for (const item of getRubricItems(fieldset)) item.checked = rubric.get(item.value) ?? false;
  showValidity(fieldset, entry);
}

function parseMark(text) {
  return /^\d*[.,]?\d+$/.test(text) ? Number(text.replace(",", ".")) : NaN;
}

const isValid = (entry) => entry.mark === "" || parseMark(entry.mark) <= entry.maxPoints;

function showValidity(fieldset, entry) {
  if (!fieldset.elements.mark) return;
  fieldset.elements.mark.setAttribute("aria-invalid", !isValid(entry));
  const message = isValid(entry) ? "" : `Enter a number from 0 to ${entry.maxPoints}.`;
  fieldset.querySelector(".error").textContent = message;
}

function updateEntry(fieldset) {
  const entry = readEntry(fieldset);
  entries.set(getEntryKey(fieldset), entry);
  writeStorage(getEntryKey(fieldset), entry);
  showValidity(fieldset, entry);
  showStatus();
}

function applyRubric(fieldset) {
  const checkedItems = getRubricItems(fieldset).filter((item) => item.checked);
  const total = checkedItems.reduce((sum, item) => sum + Number(item.dataset.points), 0);
  const points = Math.min(Number(total.toFixed(4)), Number(fieldset.dataset.maxPoints));
  fieldset.elements.mark.value = points;
  updateEntry(fieldset);
}

function isMarked(fieldset) {
  const hasGrade = !fieldset.closest("section").classList.contains("pending");
  const input = getFirstInput(fieldset);
  return hasGrade || (input.value.trim() !== "" && input.ariaInvalid !== "true");
}

const countUnsaved = () => [...entries.values()].filter((entry) => !entry.isSaved).length;

function showStatus(message = "") {
  const sentences = [`Marked: ${fieldsets.filter(isMarked).length} of ${fieldsets.length}.`];
  if (countUnsaved()) sentences.push(`Not yet saved to a file: ${countUnsaved()}.`);
  if (!isStorageAvailable) sentences.push("This browser keeps no entries: save before you leave.");
  document.getElementById("status").textContent = [...sentences, message].join(" ").trim();
}

function updateCommentSuggestions() {
  const counts = new Map();
  for (const { comment } of entries.values()) {
    if (comment) counts.set(comment, (counts.get(comment) ?? 0) + 1);
  }
  const comments = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  const options = comments.map((comment) => new Option(comment, comment));
  document.getElementById("comments").replaceChildren(...options);
}

function applyFilters() {
  for (const fieldset of fieldsets) {
    const section = fieldset.closest("section");
    const isInSection = !sectionFilter.value || section.dataset.section === sectionFilter.value;
    section.hidden = !isInSection || (onlyUnmarkedCheckbox.checked && isMarked(fieldset));
  }
}

// The roster's order would reveal the hidden names.
function applyNameVisibility() {
  document.querySelector("main").classList.toggle("hide-names", hideNamesCheckbox.checked);
  const compare = (a, b) => a.dataset.pseudonym.localeCompare(b.dataset.pseudonym);
  const sections = hideNamesCheckbox.checked ? answerSections.toSorted(compare) : answerSections;
  document.getElementById("answers").append(...sections);
}

function storeSettings() {
  writeStorage("settings", {
    marker: markerInput.value,
    section: sectionFilter.value,
    hideNames: hideNamesCheckbox.checked,
  });
}

function focusFieldset(fieldset) {
  const input = getFirstInput(fieldset);
  input.focus({ preventScroll: true });
  input.select();
  fieldset.closest("section").scrollIntoView({ block: "start" });
}

function focusNeighbor(fieldset, step) {
  const visible = [...document.querySelectorAll("section:not([hidden]) fieldset.entry")];
  const neighbor = visible[visible.indexOf(fieldset) + step];
  if (neighbor) focusFieldset(neighbor);
  else if (step > 0) document.getElementById("save").focus();
}

function formatComment(entry) {
  const listItems = (isChecked) =>
    entry.rubric.filter((item) => item[1] === isChecked).map((item) => item[0]).join("; ");
  const sentences = [entry.comment];
  if (listItems(true)) {
    sentences.push(`Credit for: ${listItems(true)}.`);
    if (listItems(false)) sentences.push(`No credit for: ${listItems(false)}.`);
  }
  return sentences.join(" ").trim();
}

// A leading apostrophe stops a spreadsheet from evaluating the text. `lsq grade` removes it.
function formatCell(text) {
  const safeText = /^[ "']*[=+@-]/.test(text) ? `'${text}` : text;
  return `"${safeText.replaceAll('"', '""')}"`;
}

function formatRow(entry, marker) {
  const points = parseMark(entry.mark);
  // With a decimal point, a comment that starts with a digit is not read as the mark's fraction.
  const mark = Number.isInteger(points) ? points.toFixed(1) : String(points);
  const row = {
    ...entry,
    mark: entry.mark === "" ? "" : mark,
    comment: formatComment(entry),
    marker,
    saved: entry.editedAt,
  };
  return COLUMN_NAMES.map((name) => formatCell(row[name])).join(",");
}

function downloadText(fileName, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = fileName;
  link.click();
}

function saveEntries() {
  const marker = markerInput.value.trim();
  if (!marker) {
    showStatus("Enter your name under Marker, then save.");
    markerInput.focus();
    return;
  }
  const invalidFieldset = fieldsets.find((fieldset) => !isValid(readEntry(fieldset)));
  if (invalidFieldset) {
    invalidFieldset.closest("section").hidden = false;
    showStatus("Nothing was saved. Correct this mark first.");
    focusFieldset(invalidFieldset);
    return;
  }
  const rows = [...entries.values()].filter(isValid).map((entry) => formatRow(entry, marker));
  if (rows.length === 0) {
    showStatus("There is nothing to save yet.");
    return;
  }
  const timestamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  const markerLabel = marker.replace(/[^\p{L}\p{N}]+/gu, "_");
  const fileName = `by-hand-${markerLabel}-${toolbar.dataset.page}-${timestamp}.csv`;
  downloadText(fileName, `\uFEFF${[COLUMN_NAMES.join(","), ...rows].join("\r\n")}\r\n`);
  for (const [key, entry] of entries) {
    entry.isSaved = true;
    writeStorage(key, entry);
  }
  showStatus(`Move ${fileName} from your downloads to beside gradebook.csv, and grade again.`);
}

function loadEntries() {
  const stored = readStorage();
  stored.delete("settings");
  for (const [key, entry] of stored) entries.set(key, entry);
  for (const fieldset of fieldsets) {
    const entry = entries.get(getEntryKey(fieldset));
    if (entry) showEntry(fieldset, entry);
  }
  updateCommentSuggestions();
  showStatus();
}

function loadSettings() {
  const { marker = "", section = "", hideNames = false } = readStorage().get("settings") ?? {};
  markerInput.value = marker;
  sectionFilter.value = section;
  hideNamesCheckbox.checked = hideNames;
  if (hideNames) applyNameVisibility();
  applyFilters();
}

function handleKeyDown(event) {
  const fieldset = event.target.closest("fieldset.entry");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    saveEntries();
  } else if (fieldset && event.key === "Enter" && !event.isComposing) {
    event.preventDefault();
    focusNeighbor(fieldset, event.shiftKey ? -1 : 1);
  } else if (event.target.name === "mark" && /^[a-z]$/i.test(event.key) && !hasModifier) {
    event.preventDefault();
    const index = event.key.toLowerCase().charCodeAt(0) - "a".charCodeAt(0);
    getRubricItems(fieldset)[index]?.click();
  }
}

document.addEventListener("keydown", handleKeyDown);
document.addEventListener("input", ({ target }) => {
  const fieldset = target.closest("fieldset.entry");
  if (!fieldset) storeSettings();
  else if (target.type === "checkbox") applyRubric(fieldset);
  else updateEntry(fieldset);
});
document.addEventListener("change", ({ target }) => {
  if (target.name === "comment") updateCommentSuggestions();
});
sectionFilter.addEventListener("change", applyFilters);
onlyUnmarkedCheckbox.addEventListener("change", applyFilters);
hideNamesCheckbox.addEventListener("change", applyNameVisibility);
document.getElementById("save").addEventListener("click", saveEntries);
window.addEventListener("storage", loadEntries);
window.addEventListener("beforeunload", (event) => {
  if (!isStorageAvailable && countUnsaved()) event.preventDefault();
});

loadSettings();
loadEntries();
