// Packs a binary that was built for this machine as two npm tarballs: the launcher, and the platform's package.
//
//     node npm/pack.js BINARY FOLDER
"use strict";

const { execFileSync, execSync } = require("node:child_process");
const fs = require("node:fs");
const { tmpdir } = require("node:os");
const { join, resolve } = require("node:path");
const { REPOSITORY, crates, rustDocuments } = require("./cargo.js");
const { notices } = require("./notices.js");
const { PLATFORMS, PLATFORM, BINARY, packageFor } = require("./platforms.js");

/** @typedef {import("./cargo.js").Crate} Crate */

/**
 * @typedef {object} Package
 * @property {object} manifest
 * @property {Record<string, string | Buffer>} files their contents, by name
 */

/** @param {string} path */
const ourFile = (path) => fs.readFileSync(join(REPOSITORY, path));

/**
 * @param {Crate} crate
 * @returns {Package}
 */
function launcherPackage({ name, version, description, keywords }) {
  return {
    manifest: {
      name,
      version,
      description,
      keywords,
      license: "MIT OR Apache-2.0",
      type: "commonjs",
      bin: { [name]: "launcher.js" },
      engines: { node: ">=18" },
      // npm installs only the one whose `os`, `cpu` and `libc` fit.
      optionalDependencies: Object.fromEntries(PLATFORMS.map((platform) => [packageFor(platform), version])),
    },
    files: {
      "launcher.js": ourFile("npm/launcher.js"),
      "platforms.js": ourFile("npm/platforms.js"),
      "README.md": ourFile("npm/README.md"),
    },
  };
}

/**
 * @param {Crate} crate
 * @param {Crate[]} linked
 * @param {string} binary
 * @returns {Package}
 */
function platformPackage({ version }, linked, binary) {
  return {
    manifest: {
      name: packageFor(PLATFORM),
      version,
      description: `The chickrender binary for ${PLATFORM}`,
      license: "SEE LICENSE IN NOTICES.txt",
      os: [process.platform],
      cpu: [process.arch],
      libc: process.platform === "linux" ? ["glibc"] : undefined,
      // Yarn would keep the package in a zip file, where nothing can be run.
      preferUnplugged: true,
    },
    files: {
      [BINARY]: fs.readFileSync(binary),
      "NOTICES.txt": notices(linked),
      "NOTICES-RUST.html": fs.readFileSync(join(rustDocuments(), "COPYRIGHT-library.html")),
    },
  };
}

/**
 * Gives the path of the tarball.
 * @param {Package} contents
 * @param {string} folder
 */
function pack({ manifest, files }, folder) {
  const allFiles = {
    ...files,
    "package.json": JSON.stringify(manifest, null, 2) + "\n",
    "LICENSE-APACHE": ourFile("LICENSE-APACHE"),
    "LICENSE-MIT": ourFile("LICENSE-MIT"),
  };
  const stage = fs.mkdtempSync(join(tmpdir(), "chickrender-"));
  try {
    for (const [name, content] of Object.entries(allFiles)) {
      fs.writeFileSync(join(stage, name), content, { mode: name === BINARY ? 0o755 : 0o644 });
    }
    // Through a shell, since on Windows npm is a batch file.
    const tarball = execSync("npm pack --loglevel=error", { cwd: stage, encoding: "utf8" }).trim();
    fs.mkdirSync(folder, { recursive: true });
    fs.copyFileSync(join(stage, tarball), join(folder, tarball));
    return join(folder, tarball);
  } finally {
    fs.rmSync(stage, { recursive: true });
  }
}

const [binary, folder, ...rest] = process.argv.slice(2);
if (!folder || rest.length) {
  console.error("usage: node npm/pack.js BINARY FOLDER");
  process.exit(2);
}
if (!PLATFORMS.includes(PLATFORM)) throw new Error(`${PLATFORM} is not in npm/platforms.js`);
const { ours, linked } = crates();
const built = execFileSync(resolve(binary), ["--version"], { encoding: "utf8" }).trim();
if (built !== `${ours.name} ${ours.version}`) {
  throw new Error(`${binary} is "${built}", but Cargo.toml has version ${ours.version}; build it again`);
}
console.log(pack(launcherPackage(ours), folder));
console.log(pack(platformPackage(ours, linked, binary), folder));
