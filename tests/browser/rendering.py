"""Find what a page failed to render."""

from playwright.sync_api import Page

FIND_ERRORS_SCRIPT = r"""selector => {
    const root = document.querySelector(selector);
    const queryAll = query => [...root.querySelectorAll(query)];
    const getExcerpt = node => node.textContent.trim().slice(0, 150);
    const errors = [
        ...queryAll('mjx-merror').map(
            node => `MathJax error: ${node.dataset.mjxError ?? getExcerpt(node)}`),
        // MathJax prints a command that it does not know in red, and reports no error.
        ...queryAll('mtext[mathcolor=red]').map(node => `unknown command: ${getExcerpt(node)}`),
        ...queryAll('[data-mime-type$=".stderr"]').map(node => `error: ${getExcerpt(node)}`),
        ...queryAll('img').filter(image => image.complete && !image.naturalWidth)
            .map(image => `broken image: ${image.src.slice(0, 80)}`),
    ];
    const verbatim = 'pre, code, .cm-editor, mjx-container, script, style';
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const text = walker.currentNode;
        if (/model not found|Loading widget|Error displaying widget/.test(text.data)) {
            errors.push(`failed widget: ${getExcerpt(text)}`);
        }
        if (text.parentElement.closest(verbatim)) continue;
        const hasMarkup = /\$|\\[a-zA-Z(\[]|\*\*|```/.test(text.data);
        if (hasMarkup) errors.push(`raw markup: ${getExcerpt(text)}`);
    }
    return errors;
}"""


def find_rendering_errors(page: Page, selector: str) -> list[str]:
    """List raw LaTeX or Markdown, MathJax errors, tracebacks, failed widgets and images."""
    return list(page.evaluate(FIND_ERRORS_SCRIPT, selector))
