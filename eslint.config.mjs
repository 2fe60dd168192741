import js from "@eslint/js";
import globals from "globals";

export default [
  // src/greffe/ links to the same folders.
  { ignores: [".venv/", "build/", "src/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
