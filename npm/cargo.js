// Asks Rust's tools about the crate, as it is built for this machine.
"use strict";

const { execFileSync } = require("node:child_process");
const { join } = require("node:path");

const REPOSITORY = join(__dirname, "..");

/**
 * @typedef {object} Crate
 * @property {string} name
 * @property {string} version
 * @property {string} description
 * @property {string | null} license
 * @property {string | null} repository
 * @property {string[]} authors
 * @property {string[]} keywords
 * @property {string} manifest_path
 */

/**
 * @param {string} tool
 * @param {string[]} words
 */
function ask(tool, ...words) {
  return execFileSync(tool, words, { cwd: REPOSITORY, encoding: "utf8", maxBuffer: Infinity }).trim();
}

/** Our crate, and the others whose code is in its binary. */
function crates() {
  const host = ask("rustc", "--print=host-tuple");
  /** @type {Crate[]} */
  const all = JSON.parse(
    ask("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", host),
  ).packages;
  // The metadata also lists what only tests, macros and build scripts use.
  const tree = ask("cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--color=never");
  const labels = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const [ours, ...linked] = [...labels].map((label) => {
    const crate = all.find(({ name, version }) => label === `${name} v${version}`);
    if (!crate) throw new Error(`cargo's metadata has no ${label}`);
    return crate;
  });
  return { ours, linked: linked.sort((a, b) => (a.name < b.name ? -1 : 1)) };
}

/** Where rustup keeps the licences of the standard library. */
const rustDocuments = () => join(ask("rustc", "--print=sysroot"), "share/doc/rust");

module.exports = { REPOSITORY, crates, rustDocuments };
