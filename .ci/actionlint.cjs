// Lints workflows with npm's build of actionlint, which is only a library.
const { readFileSync } = require('node:fs');
const { createLinter } = require('actionlint');

// This build is older than GitHub's `vars` context and its present runners.
const TOO_NEW = /^undefined variable "vars"|^label "(ubuntu-24.04(-arm)?|macos-15(-intel)?|windows-2025)" is unknown/;

for (const path of process.argv.slice(2)) {
  createLinter().then((lint) => {
    const problems = lint(readFileSync(path, 'utf8'), path).filter(({ message }) => !TOO_NEW.test(message));
    for (const { line, message } of problems) console.error(`${path}:${line}: ${message}`);
    if (problems.length) process.exitCode = 1;
  });
}
