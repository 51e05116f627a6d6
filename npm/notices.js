// Gathers the notices that must travel with a binary, from the sources that it was built of.
"use strict";

const { existsSync, readFileSync, readdirSync } = require("node:fs");
const { basename, dirname, join } = require("node:path");
const { REPOSITORY, rustDocuments } = require("./cargo.js");

/** @typedef {import("./cargo.js").Crate} Crate */

const LICENCE_FILE = /^(un)?licen[cs]e|^copying|^copyright|^(font_)?notice|^ofl\.|^patents/i;
const NATIVE_SOURCE = /\.(c|cpp|h|S|asm)$/;
/** Nothing in these folders of a crate reaches the binary. */
const UNUSED_FOLDERS = ["benches", "examples", "tests", "wasi-libc"];

const PREFACE = `chickrender is under the MIT or Apache-2.0 licence: see LICENSE-MIT and LICENSE-APACHE.
Its binary also holds the fonts and code below, and Rust's standard library, whose notices are in NOTICES-RUST.html.

It has an H.264 encoder of its own. H.264 is patented, and this program comes with no licence to those patents.`;

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n").trimEnd();

/**
 * @param {string} folder
 * @returns {string[]}
 */
function filesIn(folder) {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !UNUSED_FOLDERS.includes(name));
  const paths = entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesIn(path) : [path];
  });
  return paths.sort();
}

/**
 * C files may name holders and licences that their crate does not. This gives one comment for each set of
 * holders.
 * @param {string[]} files
 */
function sourceNotices(files) {
  /** @type {Map<string, string>} */
  const notices = new Map();
  for (const file of files.filter((file) => NATIVE_SOURCE.test(file))) {
    for (const comment of read(file).match(/\/\*[^]*?\*\//g) ?? []) {
      const holders = comment.match(/copyright +(\(c\)|©).*/gi)?.join();
      if (holders) notices.set(holders.replace(/[^\p{L}]/gu, ""), comment);
    }
  }
  return [...notices.values()];
}

/**
 * For a crate that names its licence and ships no copy: its authors, and the standard text.
 * @param {Crate} crate
 */
function standardNotice({ name, license, authors }) {
  const choices = (license ?? "").split(" OR ").map((choice) => join(rustDocuments(), "licenses", `${choice}.txt`));
  const text = choices.find(existsSync);
  if (!text) throw new Error(`${name} has no licence file, and Rust has no standard text of "${license}"`);
  return `By ${authors.join(", ") || `the authors of ${name}`}, under this licence:\n\n${read(text)}`;
}

/** @param {Crate} crate */
function noticesOf(crate) {
  const folder = dirname(crate.manifest_path);
  const files = filesIn(folder);
  const licences = files.filter((file) => LICENCE_FILE.test(basename(file)) && !file.endsWith(".rs"));
  // A licence further down is that of a library that the crate wraps.
  const hasItsOwn = licences.some((file) => dirname(file) === folder);
  return [...(hasItsOwn ? [] : [standardNotice(crate)]), ...licences.map(read), ...sourceNotices(files)];
}

/**
 * The text of NOTICES.txt. Each notice comes once, under the names of all that share it.
 * @param {Crate[]} crates
 */
function notices(crates) {
  /** @type {Map<string, Set<string>>} */
  const owners = new Map();
  /** @type {(owner: string, notice: string) => unknown} */
  const add = (owner, notice) => owners.set(notice, (owners.get(notice) ?? new Set()).add(owner));

  for (const file of filesIn(join(REPOSITORY, "assets"))) {
    const [, font] = basename(file).match(/(.*)-LICENSE/) ?? [];
    if (font) add(`The ${font} fonts`, read(file));
  }
  for (const crate of crates) {
    for (const notice of noticesOf(crate)) add(`${crate.name} ${crate.version} (${crate.license})`, notice);
  }
  const sections = [...owners].map(([notice, names]) => `${[...names].join("\n")}\n\n${notice}`);
  return [PREFACE, ...sections].join(`\n\n${"=".repeat(80)}\n`) + "\n";
}

module.exports = { notices };
