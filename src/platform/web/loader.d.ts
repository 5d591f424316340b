// What page.js uses of miniquad's loader, js/gl.js.

interface GameExports {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
}

declare const canvas: HTMLCanvasElement;
declare const importObject: { env: Record<string, (...values: number[]) => unknown> };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: GameExports;

// Chromium's, and not yet in TypeScript's own types.
interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}
