// Asks `chickrender watch` for news, pictures and printed lines, and describes its answers.

/**
 * @typedef {object} News
 * @property {string} name what is being watched
 * @property {string} run differs each time that the program is started
 * @property {string} version
 * @property {Figure[]} figures
 *
 * @typedef {object} Figure
 * @property {string} name no other has it, and it lasts from save to save
 * @property {Revision} revision
 * @property {Revision | null} older the last revision that had pictures, until the present one has
 *
 * @typedef {object} Revision a figure as of one save
 * @property {string} id
 * @property {Scene | null} scene once it has loaded
 * @property {Panel[]} canvases once it has been asked for a tick
 * @property {boolean} isDone whether it has been run to its end
 * @property {number | null} percent how much of it has been run, while it runs
 * @property {boolean} hasPictures
 * @property {number | null} failsFrom the first tick that has no picture
 * @property {boolean} hasFailedStill
 * @property {string | null} error
 * @property {string[]} notes
 * @property {number} printed goes up as it prints
 *
 * @typedef {object} Scene
 * @property {string | null} title
 * @property {string | null} description
 * @property {number} frames
 * @property {number} ticks of 1/fps seconds. Without a timeline, each shows the frame of its number
 * @property {{ tick: number, frame: number, speed: number }[]} speedChanges in order
 * @property {number} fps
 * @property {number} first the first tick that its animation shows
 * @property {number} every
 * @property {number} last the last tick that its animation shows
 * @property {number} seconds of one play, with its hold
 * @property {number} loops 0 is for ever
 * @property {boolean} opensAsStill
 *
 * @typedef {{ area: number[], size: number[] }} Panel its left, top, width and height in pixels, and its own size
 * @typedef {{ corner: number[], unit: number[] }} View the world at a panel's top left, and its units in a pixel
 * @typedef {{ png: ArrayBuffer, views: View[] }} PictureFile with a view for each panel, unless it is the still
 * @typedef {number | "still"} PictureName a tick, or what a PNG file of the figure shows
 * @typedef {{ frame: number, panel: number, text: string } | null} Line `null` stands for lines that were left out
 */

const STILL = 0xffffffff;
/** The server keeps a run for each page, and answers only requests that have this header. */
const headers = { "Chickrender-Page": Math.random().toString(36).slice(2) };

/** @param {string} path @param {AbortSignal} [signal] */
async function ask(path, signal) {
  const answer = await fetch(path, { headers, signal });
  if (!answer.ok) throw new Error(`${path} is answered with ${answer.status}`);
  return answer;
}

/** Waits for a change. @param {string} version @param {AbortSignal} signal @returns {Promise<News>} */
export const fetchNews = async (version, signal) => (await ask(`/news?after=${version}`, signal)).json();

/** @param {string} revision @returns {Promise<Line[]>} */
export const fetchPrinted = async (revision) => (await ask(`/printed?revision=${revision}`)).json();

/**
 * As many of the PNG files as can be had soon, which may be none. To ask also says that the revision is in view.
 * @param {string} revision @param {PictureName[]} names
 */
export async function fetchPictures(revision, names) {
  const bytes = await (await ask(`/pictures?revision=${revision}&names=${names.join(",")}`)).arrayBuffer();
  const view = new DataView(bytes);
  /** @type {Map<PictureName, PictureFile>} */
  const files = new Map();
  for (let at = 0; at < bytes.byteLength;) {
    const tick = view.getUint32(at, true);
    const middle = at + 12 + view.getUint32(at + 4, true);
    const end = middle + view.getUint32(at + 8, true);
    const views = JSON.parse(new TextDecoder().decode(bytes.slice(middle, end)));
    files.set(tick === STILL ? "still" : tick, { png: bytes.slice(at + 12, middle), views });
    at = end;
  }
  return files;
}
