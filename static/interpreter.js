// The interpreter that pyscript.toml names: Pyodide, with the course's pack as its library.
// It starts as soon as it is imported, so that it loads side by side with PyScript.
import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide as load, version } from "./pyodide/pyodide.js";

const PACK = "/lib/pack.zip";
const { pack, wasm } = globalThis.heldoutDownloads; // begun by boot.js, or by worker.js

// With stack switching, Chromium's memory profiler now and then reads past the end of a switched
// stack and takes the tab down. Safari has none, so the course does without it anyway.
delete WebAssembly.Suspending;

// Pyodide has no option for a module that is compiled already, and it would hide a failure in a
// warning. So its one call is answered here, and the downloads that it starts are empty.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (_, imports) => {
  WebAssembly.instantiateStreaming = instantiateStreaming;
  const module = await wasm;
  return { module, instance: await WebAssembly.instantiate(module, imports) };
};

export const started = load({
  createPyodideModule,
  indexURL: "data:,/",
  lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
  env: { PYTHONPATH: PACK },
  fsInit: async (FS) => FS.writeFile(PACK, await pack, { canOwn: true }),
});

export const loadPyodide = () => started;
export { version };
