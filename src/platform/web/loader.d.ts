// What page.js uses of miniquad's loader, js/gl.js.

interface GameExports {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
  work(): void;
}

declare const canvas: HTMLCanvasElement;
declare const importObject: { env: Record<string, (...values: number[]) => unknown> };
/** The WebGL objects that the game knows by number. */
declare const GL: Record<"buffers" | "programs" | "shaders" | "textures" | "uniforms", (object | null)[]>;
declare function init_webgl(version: number): void;
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: GameExports;

// Chromium's, and not yet in TypeScript's own types.
interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

interface Window {
  launchQueue?: { setConsumer(consumer: (launch: { files: FileSystemFileHandle[] }) => void): void };
}

// What offline.js uses of a service worker's events. TypeScript cannot load its types beside the page's.
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
