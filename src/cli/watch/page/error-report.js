// Shows an error. Its sentences wrap, but quoted code scrolls, so that each caret stays under its letter.

/** Lines in a row that start with the bar of a margin, such as `12 | pos = 3`. */
const EXCERPT = /((?:^ *\d* \|.*\n?)+)/m;
const CARETS = /(?<=^ +\| +)(\^+)/m;

/** @param {HTMLElement} box @param {string} report */
export function showError(box, report) {
  // To set the same text again would drop a selection, and repeat an alert.
  if (box.textContent === report) return;
  box.hidden = !report;
  box.replaceChildren(...marked(report, EXCERPT, (lines) => element("div", marked(lines, CARETS, caretsOf))));
  for (const carets of box.querySelectorAll("b")) {
    const excerpt = /** @type {HTMLElement} */ (carets.parentElement);
    excerpt.scrollLeft = carets.offsetLeft - excerpt.clientWidth / 2;
  }
}

/**
 * A text in pieces, with an element for each match of a pattern's one group.
 * @param {string} text @param {RegExp} pattern @param {(match: string) => HTMLElement} make
 */
const marked = (text, pattern, make) => text.split(pattern).map((piece, place) => (place % 2 ? make(piece) : piece));

/** @param {string} carets */
const caretsOf = (carets) => element("b", [carets]);

/** @param {string} tag @param {(Node | string)[]} children */
function element(tag, children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
