// Ranks the pages of SEARCH_PAGES, which book_search.py writes, for the query in the address.
(() => {
  const FORMULA = /(\\\(.*?\\\))/;
  const WEIGHTS = { title: 20, heading: 3, passage: 1 };
  const EXCERPT_LENGTH = 260;

  const query = new URLSearchParams(location.search).get("q") ?? "";
  const words = query.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  // A word matches as a prefix, and a plural matches its singular.
  const stems = words.map((word) => (word.length > 3 ? word.replace(/(?<!s)s$/, "") : word));
  const createPattern = (stem) => new RegExp(`((?<![\\p{L}\\p{N}])(?:${stem})\\p{L}*)`, "giu");
  const patterns = stems.map(createPattern);

  /** Return prose at even indices and formulas at odd ones. */
  const splitFormulas = (text) => text.split(FORMULA);
  const getProse = (text) => splitFormulas(text).filter((_, index) => index % 2 === 0).join(" ");
  const countMatches = (text, pattern) => getProse(text).match(pattern)?.length ?? 0;
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const findBest = (items, score) => items.reduce((best, item) => (score(item) > score(best) ? item : best));

  function scoreSection({ heading, passages }, pattern, isTitle) {
    const headingScore = countMatches(heading, pattern) * (isTitle ? WEIGHTS.title : WEIGHTS.heading);
    return headingScore + WEIGHTS.passage * sum(passages.map((text) => countMatches(text, pattern)));
  }

  /** Every word must occur. The logarithm keeps one frequent word from outweighing the others. */
  function scorePage({ sections }) {
    const scores = patterns.map((pattern) =>
      sum(sections.map((section, index) => scoreSection(section, pattern, index === 0))));
    return scores.every(Boolean) ? sum(scores.map(Math.log1p)) : 0;
  }

  /** Return whole words and formulas from around the first match. */
  function shorten(text) {
    const tokens = text.match(/(?:\\\(.*?\\\)|\S)+/g) ?? [];
    const matchIndex = tokens.findIndex((token) => patterns.some((pattern) => countMatches(token, pattern)));
    const start = matchIndex > 25 ? matchIndex - 12 : 0;
    let end = start;
    for (let length = 0; end < tokens.length && length < EXCERPT_LENGTH; end++) length += tokens[end].length + 1;
    return (start > 0 ? "… " : "") + tokens.slice(start, end).join(" ") + (end < tokens.length ? " …" : "");
  }

  function appendHighlighted(parent, text) {
    splitFormulas(text).forEach((part, partIndex) => {
      const pieces = partIndex % 2 ? [part] : part.split(createPattern(stems.join("|")));
      pieces.forEach((piece, index) => {
        if (index % 2) parent.appendChild(document.createElement("mark")).textContent = piece;
        else parent.append(piece);
      });
    });
  }

  function createResult({ url, sections }) {
    const passages = sections.flatMap((section) => section.passages.map((text) => ({ section, text })));
    const { section, text } = findBest(passages, (passage) =>
      sum(patterns.map((pattern) => Math.sqrt(countMatches(passage.text, pattern)))));
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    link.href = `${url}#${section.id}`;
    link.textContent = [...new Set([sections[0].heading, section.heading])].join(" › ");
    appendHighlighted(item.appendChild(document.createElement("p")), shorten(text));
    return item;
  }

  for (const input of document.querySelectorAll("input[name=q]")) input.value = query;
  if (stems.length === 0) return;
  const results = SEARCH_PAGES.map((page) => ({ page, score: scorePage(page) }))
    .filter(({ score }) => score > 0)
    .sort((first, second) => second.score - first.score);
  document.getElementById("search-results").append(...results.map(({ page }) => createResult(page)));
  document.getElementById("search-summary").textContent = results.length
    ? `Pages found: ${results.length}`
    : "No page has all of those words. Try fewer.";
})();
