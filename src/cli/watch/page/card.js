// One figure on the page: joins its news, its player, its pictures and its controls.
import { showError } from "./error-report.js";
import { find, setText, showText } from "./helpers.js";
import { Player } from "./player.js";
import { Printout } from "./printout.js";
import { Recorder } from "./recorder.js";
import { PictureCache } from "./picture-cache.js";
import { Screen, inWorld } from "./screen.js";
import { Timeline } from "./timeline.js";

/** @import { Figure, PictureName, Revision } from "./server.js" */
/** @typedef {{ revision: Revision, timeline: Timeline, cache: PictureCache }} Showing */

/** A picture that takes longer than this to come is said to be on its way. */
const PATIENCE_MILLISECONDS = 300;

export class Card {
  element = newElement();
  isInView = false;
  #parts = partsOf(this.element);
  #screen = new Screen(this.element, () => this.#refresh());
  #recorder = new Recorder(this.element, this.#screen);
  #printout = new Printout(this.element, (frame) => this.#pauseAt(frame));
  /** The revision that is shown: the present one, or an older one if that has none. @type {Showing | null} */
  #showing = null;
  /** When the screen last had the picture that it should have. */
  #upToDateAt = performance.now();
  #figure;
  #player;
  /** The present revision's, even before it has pictures. */
  #cache;

  /** @param {Figure} figure */
  constructor(figure) {
    this.#figure = figure;
    this.#player = new Player(figure.name);
    this.#cache = this.#newCache(figure.revision);
    const { play, scrubber, still, record, position } = this.#parts;
    play.onclick = () => this.togglePlaying();
    scrubber.oninput = () => this.#pauseAt(Math.min(scrubber.valueAsNumber, this.#showing?.timeline.last ?? 0));
    still.onclick = () => this.#player.chooseStill(!this.#showsStill());
    record.onclick = () => this.toggleRecording();
    const { canvas } = this.#screen;
    canvas.onpointerdown = canvas.onpointermove = (event) => this.#followPointer(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#followPointer(event);
    canvas.onpointerleave = () => setText(position, "");
  }

  get hasFailed() {
    return this.#figure.revision.error !== null;
  }

  get isRecording() {
    return this.#recorder.isOn;
  }

  get title() {
    return this.#showing?.revision.scene?.title ?? this.#figure.name;
  }

  /** @param {Figure} figure @param {string | null} link where it is shown alone, if there are others */
  update(figure, link) {
    this.#figure = figure;
    if (figure.revision.id !== this.#cache.revision) this.#cache = this.#newCache(figure.revision);
    this.#chooseRevision();
    const { title, name, error, notes } = this.#parts;
    setText(title, this.title);
    if (link) title.href = link;
    else title.removeAttribute("href");
    setText(name, link && this.title !== figure.name ? figure.name : "");
    title.title = name.title = figure.name;
    this.element.ariaLabel = this.title;
    this.#screen.canvas.ariaLabel = this.#showing?.revision.scene?.description ?? this.title;
    showError(error, figure.revision.error ?? "");
    showText(notes, figure.revision.notes.join("\n"));
    this.element.classList.toggle("has-failed", this.hasFailed);
    this.element.classList.toggle("has-nothing", this.hasFailed && !this.#showing);
    this.#refresh();
  }

  /** @param {Revision} revision */
  #newCache(revision) {
    return new PictureCache(revision.id, () => this.#refresh());
  }

  #chooseRevision() {
    const { revision: present, older } = this.#figure;
    const isOfUse = present.scene && (present.hasPictures || !present.error);
    const revision = isOfUse ? present : older;
    if (revision?.id !== this.#showing?.revision.id) {
      this.#recorder.stop();
      this.#recorder.wipeTrace();
      // The first frame can be had at once, and a late one only by running up to it.
      if (this.#player.isPlaying) this.#player.rewind();
    }
    if (!revision?.scene) {
      this.#showing = null;
      return this.#screen.clear();
    }
    this.#player.heedScene(revision.scene.opensAsStill);
    const cache =
      [this.#showing?.cache, this.#cache].find((cache) => cache?.revision === revision.id) ?? this.#newCache(revision);
    this.#showing = { revision, cache, timeline: new Timeline(revision.scene, revision.failsFrom) };
  }

  /** Lets some time pass. @param {number} seconds */
  tick(seconds) {
    if (!this.isInView) return this.#showing?.cache.empty();
    if (this.#showing && !this.#showsStill()) {
      const { timeline, cache } = this.#showing;
      this.#player.advance(seconds, timeline, cache);
      if (this.#recorder.isRecording) this.#recordUpToNow(timeline);
    }
    this.#refresh();
  }

  /** Asks for what is missing, and shows what is there. */
  #refresh() {
    const { revision } = this.#figure;
    if (this.isInView) {
      if (!revision.scene && !revision.error) this.#cache.hurry();
      this.#printout.follow(revision);
      if (this.#showing) this.#showPicture(this.#showing);
    }
    this.#showControls();
  }

  /** @param {Showing} showing */
  #showPicture({ revision, timeline, cache }) {
    if (timeline.reach < 0 && !this.#showsStill()) return;
    /** @type {PictureName[]} */
    const wanted = this.#showsStill() ? ["still"] : this.#player.wanted(timeline, cache);
    cache.want(wanted);
    const [name] = wanted;
    const file = cache.file(name);
    if (!file) return;
    this.#upToDateAt = performance.now();
    this.#screen.show({ revision: revision.id, name, file });
  }

  #showsStill() {
    return this.#player.wantsStill && this.#showing?.revision.hasFailedStill === false;
  }

  #isMoving() {
    const timeline = this.#showing?.timeline;
    return this.#player.isPlaying && !this.#showsStill() && !(timeline && this.#player.hasEnded(timeline));
  }

  #showControls() {
    const { play, scrubber, frame, progress, status, still, record } = this.#parts;
    const { revision } = this.#figure;
    const { shown } = this.#screen;
    const timeline = this.#showing?.timeline;
    play.disabled = scrubber.disabled = record.disabled = !timeline;
    still.disabled = !timeline || Boolean(this.#showing?.revision.hasFailedStill) || this.#recorder.isOn;
    still.ariaPressed = String(this.#showsStill());
    setText(play, this.#isMoving() ? "Pause" : "Play");
    setText(record, this.#recorder.isOn ? "Stop" : "Record mouse");
    setText(status, this.#status());
    progress.hidden = revision.isDone || this.hasFailed;
    progress.value = revision.percent ?? 0;
    this.element.classList.toggle("is-old", shown !== null && shown.revision !== revision.id);
    this.element.classList.toggle("is-recording", this.#recorder.isOn);
    if (!timeline) return;

    const { first, last, scene } = timeline;
    const end = first + Math.ceil((last - first) / scene.every) * scene.every;
    const now = this.#player.tick(timeline);
    Object.assign(scrubber, { min: first, max: end, step: scene.every, value: now >= last ? end : now });
    const total = String(scene.frames);
    const number = typeof shown?.name === "number" ? String(timeline.frameOf(shown.name)) : "";
    const label = shown?.name === "still" ? "still" : `frame ${number.padStart(total.length)} / ${total}`;
    setText(frame, shown ? label : "");
    this.#printout.mark(this.#player.isPlaying || this.#showsStill() ? null : timeline.frameOf(now));
  }

  #status() {
    const { revision } = this.#figure;
    if (this.#recorder.isArmed) return "Click on the picture where the mouse should start.";
    if (this.#recorder.isRecording) return "Move and click. Esc stops.";
    if (revision.error && this.#showing?.revision !== revision) return "This is the last good figure.";
    if (revision.error && revision.failsFrom === null) return "";
    if (revision.error) return `It stops before frame ${this.#showing?.timeline.frameOf(revision.failsFrom ?? 0)}.`;
    if (!revision.isDone) return revision.percent ? `Rendering… ${revision.percent}%` : "Rendering…";
    if (!this.#showing || !this.isInView) return "";
    if (performance.now() - this.#upToDateAt > PATIENCE_MILLISECONDS) return "Rendering this picture…";
    const { timeline } = this.#showing;
    const tick = this.#player.tick(timeline);
    return this.#showsStill() || timeline.tickAt(tick) === tick ? "" : "The animation skips this frame.";
  }

  togglePlaying() {
    this.#recorder.stop();
    if (this.#isMoving()) this.pause();
    else if (this.#showing) this.#player.play(this.#showing.timeline);
    this.#refresh();
  }

  pause() {
    this.#recorder.stop();
    this.#player.pause(this.#showing?.timeline ?? null);
    this.#refresh();
  }

  /** @param {number} pictures forwards, or backwards if it is negative */
  step(pictures) {
    const timeline = this.#showing?.timeline;
    if (timeline) this.#pauseAt(timeline.step(this.#player.tick(timeline), pictures));
  }

  /** @param {number} tick */
  #pauseAt(tick) {
    this.#recorder.stop();
    this.#player.pauseAt(tick);
    this.#refresh();
  }

  toggleRecording() {
    if (this.#recorder.isOn) return this.pause();
    if (!this.#showing) return;
    this.#pauseAt(this.#showing.timeline.first);
    this.#recorder.isArmed = true;
  }

  /** @param {Timeline} timeline */
  #recordUpToNow(timeline) {
    const isOver = this.#player.plays > 0 || this.#player.time >= timeline.reach + 1;
    this.#recorder.advanceTo(timeline.frameOf(isOver ? timeline.reach : Math.floor(this.#player.time)));
    if (isOver) this.#pauseAt(timeline.last);
  }

  /** @param {PointerEvent} event */
  #followPointer(event) {
    // A still may be a sheet, whose panels lie elsewhere.
    if (!this.#showing || this.#showsStill()) return;
    const { revision, timeline } = this.#showing;
    const panel = this.#screen.panelUnder(event, revision.canvases);
    const place = panel ? revision.canvases.indexOf(panel) : 0;
    const point = panel && inWorld(this.#screen.pointIn(event, panel), this.#screen.viewOf(place));
    setText(this.#parts.position, point ? `[${point.join(", ")}]` : "");
    const isPress = event.type === "pointerdown";
    if (isPress && this.#recorder.isOn) this.#screen.canvas.setPointerCapture(event.pointerId);
    if (isPress && panel && this.#recorder.isArmed) {
      const first = Math.max(timeline.frameOf(timeline.first), 1);
      this.#recorder.start(event, panel, place, first, timeline.frameOf(timeline.reach));
      this.#player.play(timeline);
    } else {
      this.#recorder.follow(event);
    }
  }
}

function newElement() {
  const template = find(document, "#card", HTMLTemplateElement);
  return find(document.importNode(template.content, true), "article", HTMLElement);
}

/** @param {HTMLElement} card */
function partsOf(card) {
  return {
    title: find(card, ".title", HTMLAnchorElement),
    name: find(card, ".name", HTMLElement),
    play: find(card, ".play", HTMLButtonElement),
    scrubber: find(card, ".scrubber", HTMLInputElement),
    frame: find(card, ".frame", HTMLElement),
    progress: find(card, "progress", HTMLProgressElement),
    status: find(card, ".status", HTMLElement),
    position: find(card, ".position", HTMLElement),
    still: find(card, ".still", HTMLButtonElement),
    record: find(card, ".record", HTMLButtonElement),
    error: find(card, ".error", HTMLElement),
    notes: find(card, ".notes", HTMLElement),
  };
}
