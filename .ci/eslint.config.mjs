import js from "@eslint/js";
import globals from "globals";

const loader = { canvas: "readonly", importObject: "readonly", wasm_memory: "writable", wasm_exports: "writable" };

export default [
  js.configs.recommended,
  { languageOptions: { sourceType: "script", globals: { ...globals.browser, ...loader } } },
  { files: ["**/page.js"], languageOptions: { globals: { openStorage: "readonly", givenFiles: "readonly" } } },
];
