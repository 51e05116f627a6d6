// The preview page: follows the news, and keeps a card for each figure.
import { Card } from "./card.js";
import { find, setText, showText, sleep } from "./helpers.js";
import { pressKey } from "./keys.js";
import { fetchNews } from "./server.js";

/** @import { News } from "./server.js" */

/** News that comes faster than this is taken together. */
const NEWS_MILLISECONDS = 20;
const RETRY_MILLISECONDS = 500;
/** After a hitch, a figure goes on from about where it was. */
const LONGEST_TICK_SECONDS = 0.1;

const main = find(document, "main", HTMLElement);
const stopped = find(document, "#stopped", HTMLElement);
const failures = find(document, "#failures", HTMLButtonElement);
const pauseAll = find(document, "#pause-all", HTMLButtonElement);

/** By name, in the order of the page. @type {Map<string, Card>} */
let cards = new Map();
/** @type {News | null} */
let news = null;

const viewport = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const card = [...cards.values()].find((card) => card.element === target);
    if (card) card.isInView = isIntersecting;
  }
});

/** The link that shows one figure alone. @param {string} name */
const linkTo = (name) => `#${encodeURIComponent(name)}`;

function cardAlone() {
  return [...cards].find(([name]) => cards.size === 1 || linkTo(name) === location.hash)?.[1];
}

/** @param {News} latest */
function showNews(latest) {
  // Another run of the program may watch other files under the same names, so nothing of the last one stays.
  const known = latest.run === news?.run ? cards : new Map();
  const next = new Map(latest.figures.map((figure) => [figure.name, known.get(figure.name) ?? new Card(figure)]));
  for (const [name, card] of cards) {
    if (next.get(name) === card) continue;
    viewport.unobserve(card.element);
    card.element.remove();
  }
  cards = next;
  news = latest;
  for (const [place, figure] of latest.figures.entries()) {
    const card = next.get(figure.name);
    // To move a card would take the focus from it, so one that is in its place is left there.
    if (main.children[place] !== card.element) main.insertBefore(card.element, main.children[place] ?? null);
    viewport.observe(card.element);
    card.update(figure, next.size > 1 ? linkTo(figure.name) : null);
  }
  layOut();
}

function layOut() {
  if (!news) return;
  const alone = cardAlone();
  document.body.classList.toggle("is-alone", alone !== undefined);
  for (const card of cards.values()) card.element.hidden = alone !== undefined && card !== alone;
  document.title = alone?.title ?? news.name;
  setText(find(document, "h1", HTMLElement), news.name);
  const left = news.figures.filter(({ revision }) => !revision.isDone).length;
  const failed = [...cards.values()].filter((card) => card.hasFailed).length;
  const count = `${cards.size} figures${left > 0 ? `, ${left} to render` : ""}`;
  showText(find(document, "#count", HTMLElement), alone ? "" : count);
  showText(failures, !alone && failed > 0 ? `${failed} failed` : "");
  pauseAll.hidden = alone !== undefined;
  find(document, "#all", HTMLElement).hidden = !alone || cards.size === 1;
}

async function followNews() {
  // A browser has only six connections for all its tabs, so a hidden one must not hold any.
  let visit = new AbortController();
  document.addEventListener("visibilitychange", () => visit.abort());
  for (let version = ""; ;) {
    while (document.hidden) await new Promise((resume) => addEventListener("visibilitychange", resume, { once: true }));
    visit = new AbortController();
    const rest = sleep(NEWS_MILLISECONDS);
    const latest = await fetchNews(version, visit.signal).catch(() => null);
    if (visit.signal.aborted) continue;
    stopped.hidden = latest !== null;
    version = latest?.version ?? "";
    if (latest) showNews(latest);
    await (latest ? rest : sleep(RETRY_MILLISECONDS));
  }
}

/** @param {number} time @param {number} lastTime */
function tick(time, lastTime) {
  requestAnimationFrame((next) => tick(next, time));
  for (const card of cards.values()) card.tick(Math.min((time - lastTime) / 1000, LONGEST_TICK_SECONDS));
}

let lastFailure = -1;
failures.onclick = () => {
  const failed = [...cards.values()].filter((card) => card.hasFailed);
  lastFailure = (lastFailure + 1) % failed.length;
  failed[lastFailure].element.focus();
};
pauseAll.onclick = () => cards.forEach((card) => card.pause());

addEventListener("hashchange", ({ oldURL }) => {
  layOut();
  const left = [...cards].find(([name]) => linkTo(name) === new URL(oldURL).hash)?.[1];
  (cardAlone() ?? left)?.element.focus();
});
addEventListener("keydown", (event) => {
  const card = cardAlone() ?? [...cards.values()].find((card) => card.element.contains(document.activeElement));
  if (card) pressKey(event, card);
});

followNews();
requestAnimationFrame((time) => tick(time, time));
