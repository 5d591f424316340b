import js from "@eslint/js";
import globals from "globals";

const parts = ["openStorage", "givenFiles", "noteHowGraphicsAreBuilt", "workerPool", "pageWords", "askFor", "measureLetter", "drawLetter", "offerToInstall"];
const loader = { GL: "readonly", init_webgl: "readonly", canvas: "readonly", importObject: "readonly", wasm_memory: "writable", wasm_exports: "writable" };

export default [
  js.configs.recommended,
  { languageOptions: { sourceType: "script", globals: { ...globals.browser, ...loader } } },
  { files: ["**/page.js", "**/text.js"], languageOptions: { globals: Object.fromEntries(parts.map((name) => [name, "readonly"])) }, rules: { "no-redeclare": ["error", { builtinGlobals: false }] } },
];
