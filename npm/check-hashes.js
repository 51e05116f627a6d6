// Holds a finished command to the checksums that `tests/hashes.rs` records from the library. It needs no Rust.
//
//     node npm/check-hashes.js tests/hashes.txt COMMAND...
"use strict";

const { spawnSync } = require("node:child_process");
const { mkdtempSync, readFileSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { crc32 } = require("node:zlib");

/**
 * What is wrong with the figure of one line, if anything is.
 * @param {string} line
 * @param {string[]} command
 * @param {string} folder
 */
function problemWith(line, [program, ...words], folder) {
  const [checksum, size, extension, scene, ...overrides] = line.trim().split(/ +/);
  const figure = join(folder, `figure.${extension}`);
  const options = ["--quiet", "--output", figure, ...overrides.map((override) => `--set=${override}`)];
  const { status, signal, error } = spawnSync(program, [...words, scene, ...options], { stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) return `the command ended with ${status ?? signal}`;
  const bytes = readFileSync(figure);
  rmSync(figure);
  const found = `${crc32(bytes).toString(16).padStart(8, "0")} ${bytes.length}`;
  return found === `${checksum} ${size}` ? undefined : `found ${found}`;
}

const [list, ...command] = process.argv.slice(2);
if (!command.length) {
  console.error("usage: node npm/check-hashes.js tests/hashes.txt COMMAND...");
  process.exit(2);
}
const lines = readFileSync(list, "utf8").trim().split("\n");
const folder = mkdtempSync(join(tmpdir(), "chickrender-"));
let matches = 0;
try {
  for (const line of lines) {
    const problem = problemWith(line, command, folder);
    if (problem) console.error(`${line}\n    ${problem}`);
    else matches += 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}
console.log(`${matches} of ${lines.length} figures have their recorded bytes`);
process.exitCode = matches === lines.length ? 0 : 1;
