import js from "@eslint/js";
import globals from "globals";

const parts = ["openStorage", "givenFiles", "noteHowGraphicsAreBuilt", "pageWords"];
const loader = { GL: "readonly", init_webgl: "readonly", canvas: "readonly", importObject: "readonly", wasm_memory: "writable", wasm_exports: "writable" };

export default [
  js.configs.recommended,
  { languageOptions: { sourceType: "script", globals: { ...globals.browser, ...loader } } },
  { files: ["**/page.js"], languageOptions: { globals: Object.fromEntries(parts.map((name) => [name, "readonly"])) } },
];
