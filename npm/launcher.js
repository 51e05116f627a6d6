#!/usr/bin/env node
// The `chickrender` command that npm installs: finds the binary for this machine, and stands in for it.
"use strict";

const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { dirname, join } = require("node:path");
const { PLATFORMS, PLATFORM, BINARY, packageFor } = require("./platforms.js");

const IS_WINDOWS = process.platform === "win32";
/** @type {NodeJS.Signals[]} */
const STOPS = IS_WINDOWS ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const FROM_SOURCE = "build it from source with Rust: `cargo install --locked --path .` in its repository";

/**
 * @param {string} cause
 * @param {string} cure
 * @returns {never}
 */
function fail(cause, cure) {
  console.error(`error: ${cause}\nhelp: ${cure}`);
  process.exit(1);
}

/** Node's report is slow to make, so this is asked only once something has gone wrong. */
function failWithoutGlibc() {
  if (process.platform !== "linux") return;
  const { header } = /** @type {{ header: { glibcVersionRuntime?: string } }} */ (process.report.getReport());
  if (header.glibcVersionRuntime) return;
  fail(
    "chickrender's binaries for Linux need glibc, and this system has another C library, such as Alpine's musl",
    `use a system with glibc, such as Debian, or ${FROM_SOURCE}`,
  );
}

function findBinary() {
  if (!PLATFORMS.includes(PLATFORM)) {
    fail(`chickrender has no binary for ${PLATFORM}, only for ${PLATFORMS.join(", ")}`, FROM_SOURCE);
  }
  const name = packageFor(PLATFORM);
  const { version } = require(join(__dirname, "package.json"));
  let manifest;
  try {
    manifest = require.resolve(`${name}/package.json`);
  } catch {
    failWithoutGlibc();
    fail(
      `the package ${name}, which holds chickrender's binary, is not installed`,
      `install version ${version} of it beside chickrender. npm leaves it out with --omit=optional, ` +
        "and may if node_modules or package-lock.json was made on another system",
    );
  }
  // Another version may draw other bytes, and so make a whole book stale.
  const found = require(manifest).version;
  if (found !== version) {
    fail(`chickrender is version ${version}, but ${name} is ${found}`, "install the same version of both");
  }
  return join(dirname(manifest), BINARY);
}

/**
 * A shell leaves its loop only if the signal itself is the cause of death.
 * @param {NodeJS.Signals} signal
 */
function dieOf(signal) {
  // The status is for where a process cannot die of its own signal: on Windows, and as the first of a container.
  process.exitCode = 128 + constants.signals[signal];
  if (!STOPS.includes(signal)) {
    console.error(`error: chickrender was killed by ${signal}`);
  } else if (!IS_WINDOWS) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
}

/** @param {string} binary */
function run(binary) {
  /** @type {NodeJS.Signals | undefined} */
  let stop;
  // The launcher outlives a signal, to wait while the binary removes its temporary files.
  for (const signal of STOPS) {
    process.on(signal, () => {
      stop = signal;
      // Windows gives Ctrl-C to the binary too, and there `kill` would end it before it has tidied up.
      if (!IS_WINDOWS) child.kill(signal);
    });
  }
  const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
  child.on("error", (error) => {
    failWithoutGlibc();
    fail(`cannot start the binary: ${error.message}`, "install chickrender again, on a disk that may hold programs");
  });
  child.on("exit", (status, signal) => {
    const cause = signal ?? stop;
    if (cause) dieOf(cause);
    else process.exitCode = status ?? 1;
  });
}

run(findBinary());
