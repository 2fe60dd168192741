import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const STATIC = "cli/web/static";
// What the display loads. A television's browser is rarely updated.
const DISPLAY = ["api", "dom", "flashes", "modal", "morph", "stream", "pages/display"];
const REPLAY = ["projections/recap/formats/templates/{replay,check}.js", "projections/wording/static/proofs.js"];

export default [
  // src/greffe/ links to the same folders.
  { ignores: [".venv/", "build/", "src/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["cli/web/**/*.js"],
    ignores: [`${STATIC}/gm/`, `${STATIC}/pages/{gm,campaigns}.js`],
    plugins: { compat },
    settings: { browsers: ["ios_saf 15.0-15.1"], lintAllEsApis: true },
    rules: { "compat/compat": "error" },
  },
  {
    files: [...DISPLAY.map((name) => `${STATIC}/${name}.js`), ...REPLAY],
    plugins: { compat },
    settings: { browsers: ["chrome 76", "ios_saf 15.0-15.1"], lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-syntax": [
        "error",
        "ChainExpression",
        "LogicalExpression[operator='??']",
        "AssignmentExpression[operator=/^([?|&])\\1=$/]",
        "PrivateIdentifier",
        "MemberExpression[property.name='replaceChildren']",
      ],
    },
  },
];
