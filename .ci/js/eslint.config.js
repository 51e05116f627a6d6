// Lint for the engine's JavaScript, which is modules, and for sketches, which are classic scripts with p5's globals.
import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    files: ["src/**/*.js"],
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
    files: ["tests/**/*.js", "scenes/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
];
