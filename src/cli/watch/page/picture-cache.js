// Holds some of the pictures of one revision, and fetches those that are about to be shown.
import { sleep } from "./helpers.js";
import { fetchPictures } from "./server.js";

/** @import { PictureFile, PictureName } from "./server.js" */

/** A figure that fits in this is fetched once. A larger one is fetched again each time round. */
const MOST_BYTES = 48 << 20;
const RETRY_MILLISECONDS = 200;

export class PictureCache {
  /** The oldest first. @type {Map<PictureName, PictureFile>} */
  #files = new Map();
  #bytes = 0;
  #largestFile = 1;
  #isFetching = false;
  #onArrival;

  /** @param {string} revision @param {() => void} onArrival */
  constructor(revision, onArrival) {
    this.revision = revision;
    this.#onArrival = onArrival;
  }

  /** @param {PictureName} name */
  file(name) {
    return this.#files.get(name);
  }

  /** How many pictures it can safely be asked for at once. */
  get room() {
    return Math.max(1, Math.floor(MOST_BYTES / 3 / this.#largestFile));
  }

  /** Fetches those that it lacks, unless it is busy. @param {PictureName[]} wanted the most urgent first */
  want(wanted) {
    const missing = wanted.filter((name) => !this.#files.has(name));
    if (missing.length > 0) this.#fetch(missing, wanted);
  }

  /** Has the server load the revision before those that are out of view. */
  hurry() {
    this.#fetch([], []);
  }

  empty() {
    this.#files.clear();
    this.#bytes = 0;
  }

  /** @param {PictureName[]} missing @param {PictureName[]} wanted */
  async #fetch(missing, wanted) {
    if (this.#isFetching) return;
    this.#isFetching = true;
    // If the revision or the server has gone, the news will say so.
    const files = await fetchPictures(this.revision, missing).catch(() =>
      sleep(RETRY_MILLISECONDS).then(() => new Map()),
    );
    for (const [name, file] of files) {
      this.#bytes += file.png.byteLength - (this.#files.get(name)?.png.byteLength ?? 0);
      this.#largestFile = Math.max(this.#largestFile, file.png.byteLength);
      this.#files.set(name, file);
    }
    for (const [name, file] of this.#files) {
      if (this.#bytes <= MOST_BYTES) break;
      if (!wanted.includes(name) && this.#files.delete(name)) this.#bytes -= file.png.byteLength;
    }
    this.#isFetching = false;
    if (files.size > 0) this.#onArrival();
  }
}
