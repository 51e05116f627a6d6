// Lint for the engine's JavaScript, the scripts of our pages, the npm package, and sketches, which have p5's globals.
import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    files: ["src/**/*.js", "npm/*.js"],
    rules: {
      eqeqeq: ["error", "smart"],
      "max-len": ["error", { code: 120 }],
      "no-restricted-syntax": [
        "error",
        {
          selector: "[operator='**'], [operator='**=']",
          message: "Use Math.pow, which gives the same bits on every platform.",
        },
      ],
      "no-var": "error",
      "prefer-const": "error",
      quotes: ["error", "double", { avoidEscape: true }],
    },
  },
  {
    // TypeScript's checker knows a browser's globals, and reports any other name.
    files: ["src/cli/watch/**/*.js", "src/batch/gallery/**/*.js"],
    rules: { "no-undef": "off" },
  },
  {
    files: ["npm/*.js"],
    languageOptions: {
      sourceType: "commonjs",
      globals: { __dirname: "readonly", console: "readonly", process: "readonly" },
    },
  },
  {
    files: ["tests/**/*.js", "scenes/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
];
