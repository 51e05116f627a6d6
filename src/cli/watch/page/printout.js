// Lists what a revision's sketches have printed, and marks the lines of the paused frame.
import { find, sleep } from "./helpers.js";
import { fetchPrinted } from "./server.js";

/** @import { Line, Revision } from "./server.js" */

/** A sketch that prints all the time has its list made again no more often than this. */
const REST_MILLISECONDS = 300;

export class Printout {
  /** The revision and the version that are listed, or are on their way. */
  #listed = "";
  #isFetching = false;
  /** @type {number | null} */
  #markedFrame = null;
  #section;
  #list;

  /** @param {HTMLElement} card @param {(frame: number) => void} onChoose */
  constructor(card, onChoose) {
    this.#section = find(card, ".printout", HTMLElement);
    this.#list = find(card, ".lines", HTMLElement);
    this.#list.onclick = ({ target }) => {
      const frame = target instanceof Element && target.closest("[data-frame]")?.getAttribute("data-frame");
      if (frame && getSelection()?.isCollapsed) onChoose(Number(frame));
    };
  }

  /** @param {Revision} revision */
  async follow(revision) {
    const hasFailed = revision.error !== null;
    const hasPanels = revision.canvases.length > 1;
    const wanted = [revision.id, revision.printed, hasFailed, hasPanels].join();
    if (this.#isFetching || wanted === this.#listed) return;
    this.#listed = wanted;
    if (revision.printed === 0) return this.#fill([], false);
    this.#isFetching = true;
    try {
      this.#fill(await fetchPrinted(revision.id), hasPanels);
      // The last words of a sketch that threw are the ones that matter.
      if (hasFailed) this.#list.scrollTop = this.#list.scrollHeight;
    } catch {
      this.#listed = "";
    }
    await sleep(REST_MILLISECONDS);
    this.#isFetching = false;
  }

  /** @param {number | null} frame */
  mark(frame) {
    if (frame === this.#markedFrame) return;
    this.#markedFrame = frame;
    this.#showMarked();
  }

  #showMarked() {
    for (const row of this.#list.querySelectorAll(".is-now")) row.classList.remove("is-now");
    const rows = this.#list.querySelectorAll(`[data-frame="${this.#markedFrame}"]`);
    for (const row of rows) row.classList.add("is-now");
    if (rows[0] instanceof HTMLElement) this.#list.scrollTop = rows[0].offsetTop - this.#list.clientHeight / 3;
  }

  /** @param {Line[]} lines @param {boolean} hasPanels */
  #fill(lines, hasPanels) {
    const labels = lines.map((line) => labelOf(line, hasPanels));
    const width = Math.max(0, ...labels.map((label) => label.length));
    this.#list.replaceChildren(...lines.map((line, place) => rowOf(line, labels[place].padEnd(width))));
    this.#section.hidden = lines.length === 0;
    this.#showMarked();
  }
}

/** @param {Line} line @param {boolean} hasPanels */
function labelOf(line, hasPanels) {
  if (!line) return "";
  const when = line.frame === 0 ? "setup" : `frame ${line.frame}`;
  return hasPanels ? `${when}, panel ${line.panel + 1}` : when;
}

/** @param {Line} line @param {string} label */
function rowOf(line, label) {
  /** @type {(className: string, textContent: string) => HTMLElement} */
  const span = (className, textContent) => Object.assign(document.createElement("span"), { className, textContent });
  const row = document.createElement("div");
  row.append(span("when", label), line ? span("text", line.text) : span("gap", "… lines are left out here …"));
  if (line) row.dataset.frame = String(line.frame);
  return row;
}
