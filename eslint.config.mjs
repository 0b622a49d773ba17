import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", ".venv/"] },
  js.configs.recommended,
  { files: ["crates/**/*.js"], languageOptions: { globals: globals.browser } },
  // The exported evaluators, which tests write and lint.
  { files: ["**/*.mjs"], languageOptions: { globals: globals["shared-node-browser"] } },
];
