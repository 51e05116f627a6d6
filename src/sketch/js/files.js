// The loaders of text, JSON and bytes, and a writer that writes nothing.
import { fail } from "./errors.js";
import { host, world } from "./host.js";
import { loaded } from "./loading.js";

class PrintWriter {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.content = "";
  }

  /** @param {unknown} data */
  write(data) {
    this.content += data;
  }

  /** @param {unknown} data */
  print(data) {
    this.content += `${data}\n`;
  }

  clear() {
    this.content = "";
  }

  close() {
    this.clear();
  }
}

/** @param {string} path */
function readJson(path) {
  const text = host.readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    return fail(`${path} is not JSON: ${/** @type {Error} */ (error).message}`, "mend the file, or use loadStrings()");
  }
}

/** @param {string} path */
function readBytes(path) {
  const bytes = host.readBytes(path);
  // 1.x wraps the array, and its sketches may come here with no page to say so.
  return world.isVersion1 ? { bytes } : Object.defineProperty(bytes, "bytes", { value: bytes });
}

/** @param {string} path */
function readLines(path) {
  return host.readText(path).split(world.isVersion1 ? /\r\n?|\n/ : /\r?\n/);
}

/** @type {Record<string, (path: string, ...others: unknown[]) => unknown>} */
export const functions = {
  createWriter: (name) => new PrintWriter(name),
  loadBytes: (path, ...others) => loaded(() => readBytes(path), others),
  loadJSON: (path, ...others) => loaded(() => readJson(path), others),
  loadStrings: (path, ...others) => loaded(() => readLines(path), others),
};

export const classes = { PrintWriter };
