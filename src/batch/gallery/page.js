// The gallery's controls: motion, search, the backdrop, and copying.

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

const [main] = all("main");
const [motion] = all(".all-motion");
const search = /** @type {HTMLInputElement} */ (all(".search")[0]);
const backdrop = /** @type {HTMLSelectElement} */ (all(".backdrop")[0]);
const cards = all("article");

/** @type {(button: HTMLElement, isPaused: boolean) => void} */
function labelMotion(button, isPaused) {
  button.textContent = (isPaused ? motion.dataset.play : motion.dataset.pause) ?? "";
}

/** An image cannot be stopped, so a canvas with its first picture is laid over it. @param {HTMLElement} card */
function showMotion(card) {
  const isPaused = card.classList.contains("paused");
  const video = card.querySelector("video");
  const image = card.querySelector("img");
  if (isPaused || !card.classList.contains("in-view")) video?.pause();
  // A browser may refuse to play, and then the video's own controls remain.
  else video?.play().catch(() => {});
  card.querySelector("canvas")?.remove();
  if (isPaused && image?.complete && image.naturalWidth > 0) {
    const still = document.createElement("canvas");
    [still.width, still.height] = [image.naturalWidth, image.naturalHeight];
    still.getContext("2d")?.drawImage(image, 0, 0);
    image.after(still);
  }
}

/** @type {(card: HTMLElement, isPaused: boolean) => void} */
function setPaused(card, isPaused) {
  card.classList.toggle("paused", isPaused);
  labelMotion(all(".motion", card)[0], isPaused);
  showMotion(card);
}

function setUpMotion() {
  const moving = cards.filter((card) => card.querySelector(".motion"));
  // A video is fetched and played only while it is in view, as the images are fetched.
  const watcher = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      target.classList.toggle("in-view", isIntersecting);
      showMotion(/** @type {HTMLElement} */ (target));
    }
  });
  for (const card of moving) {
    if (card.querySelector("video")) watcher.observe(card);
    card.querySelector("img")?.addEventListener("load", () => showMotion(card));
    all(".motion", card)[0].onclick = () => setPaused(card, !card.classList.contains("paused"));
  }
  /** @param {boolean} isPaused */
  const setAllPaused = (isPaused) => {
    labelMotion(motion, isPaused);
    moving.forEach((card) => setPaused(card, isPaused));
    motion.onclick = () => setAllPaused(!isPaused);
  };
  const reduced = matchMedia("(prefers-reduced-motion: reduce)");
  reduced.onchange = () => setAllPaused(reduced.matches);
  setAllPaused(reduced.matches);
  motion.hidden = moving.length === 0;
}

/** Without capitals or accents. @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function filterCards() {
  const words = plain(search.value).split(/\s+/);
  for (const card of cards) {
    const text = plain([card.id, ...all(".about > *", card).map((part) => part.textContent)].join(" "));
    card.hidden = !words.every((word) => text.includes(word));
  }
  all("section").forEach((section) => (section.hidden = !section.querySelector("article:not([hidden])")));
  all(".nothing")[0].hidden = search.value === "" || cards.some((card) => !card.hidden);
}

function setUpSearch() {
  search.oninput = filterCards;
  // Its target may be among the hidden cards.
  all("nav")[0].onclick = () => {
    search.value = "";
    filterCards();
  };
}

/** @param {HTMLElement} row */
function setUpCopy(row) {
  const [line, button, status] = all(":scope > *", row);
  const label = button.textContent;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(line.textContent ?? "");
      [button.textContent, status.textContent] = [main.dataset.copied ?? "", ""];
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      getSelection()?.selectAllChildren(line);
      status.textContent = main.dataset.notCopied ?? "";
    }
  };
}

setUpMotion();
setUpSearch();
all(".copy").forEach(setUpCopy);
backdrop.onchange = () => (main.dataset.backdrop = backdrop.value);
