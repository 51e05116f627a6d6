// Holds some of the pictures of one take, and fetches those that are about to be shown.
import { sleep } from "./helpers.js";
import { fetchPictures } from "./server.js";

/** @import { Shot } from "./server.js" */

/** A figure that fits in this is fetched once. A larger one is fetched again each time round. */
const MOST_BYTES = 48 << 20;
const RETRY_MILLISECONDS = 200;

export class Reel {
  /** The oldest first. @type {Map<Shot, ArrayBuffer>} */
  #files = new Map();
  #bytes = 0;
  #largestFile = 1;
  #isFetching = false;
  #onArrival;

  /** @param {string} take @param {() => void} onArrival */
  constructor(take, onArrival) {
    this.take = take;
    this.#onArrival = onArrival;
  }

  /** @param {Shot} shot */
  file(shot) {
    return this.#files.get(shot);
  }

  /** How many pictures it can safely be asked for at once. */
  get room() {
    return Math.max(1, Math.floor(MOST_BYTES / 3 / this.#largestFile));
  }

  /** Fetches those that it lacks, unless it is busy. @param {Shot[]} wanted the most urgent first */
  want(wanted) {
    const missing = wanted.filter((shot) => !this.#files.has(shot));
    if (missing.length > 0) this.#fetch(missing, wanted);
  }

  /** Has the server load the take before those that are out of view. */
  hurry() {
    this.#fetch([], []);
  }

  empty() {
    this.#files.clear();
    this.#bytes = 0;
  }

  /** @param {Shot[]} missing @param {Shot[]} wanted */
  async #fetch(missing, wanted) {
    if (this.#isFetching) return;
    this.#isFetching = true;
    // If the take or the server has gone, the news will say so.
    const files = await fetchPictures(this.take, missing).catch(() => sleep(RETRY_MILLISECONDS).then(() => new Map()));
    for (const [shot, file] of files) {
      this.#bytes += file.byteLength - (this.#files.get(shot)?.byteLength ?? 0);
      this.#largestFile = Math.max(this.#largestFile, file.byteLength);
      this.#files.set(shot, file);
    }
    for (const [shot, file] of this.#files) {
      if (this.#bytes <= MOST_BYTES) break;
      if (!wanted.includes(shot) && this.#files.delete(shot)) this.#bytes -= file.byteLength;
    }
    this.#isFetching = false;
    if (files.size > 0) this.#onArrival();
  }
}
