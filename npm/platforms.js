// The platforms that have a binary, as Node names them. The release workflow has a job for each.
"use strict";

const PLATFORMS = ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64", "win32-x64"];

/** The platform of this machine, which may be none of those. */
const PLATFORM = `${process.platform}-${process.arch}`;

const BINARY = process.platform === "win32" ? "chickrender.exe" : "chickrender";

/** @param {string} platform */
const packageFor = (platform) => `@chickrender/${platform}`;

module.exports = { PLATFORMS, PLATFORM, BINARY, packageFor };
