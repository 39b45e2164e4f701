// The worker in which students' code and the tools' jobs run. It fetches Python, which does the rest: see
// heldout/cells/worker.py. Ending the worker is the only way to stop a run, and always works.
const MOST_MEMORY = 2 ** 30;
const post = (...message) => postMessage(JSON.stringify(message));
const at = (path) => folder + path;
const asked = new Map(); // pack name: the promise of its bytes
const arrived = new Map();
let folder, packs, python;
let [received, expected] = [0, 0];

// Refused memory becomes a MemoryError in Python. Without a limit, it could be the tab that dies.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY) throw new RangeError("no memory");
  return grow.call(this, pages);
};

// A worker that closes itself tells nobody, and the page would wait for its next run for ever.
self.close = () => {
  throw new Error("code cannot close the worker that runs it");
};

async function get(path) {
  const response = await fetch(at(path));
  if (response.status === 404) throw new Error(`${path} is gone; reload, in case the course is newer`);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${path}`);
  return response;
}

async function download(name) {
  expected += packs[name].size;
  const counter = new TransformStream({
    transform(chunk, next) {
      post("loading", (received += chunk.length), expected);
      next.enqueue(chunk);
    },
  });
  const { body } = await get(`cells/${name}.pack`);
  const plain = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(plain).arrayBuffer());
  arrived.set(name, bytes);
  return bytes;
}

function ask(name) {
  if (!asked.has(name)) asked.set(name, download(name));
  return asked.get(name);
}

// An import cannot wait for a promise, so a pack that nothing in the code hinted at is fetched
// synchronously, which a worker may do.
function take(name) {
  const bytes = arrived.get(name);
  asked.set(name, null);
  if (arrived.delete(name)) return bytes;
  post("loading", 0, packs[name].size);
  const fetched = (globalThis.heldoutFetchNow ?? fetchNow)(at(`cells/${name}.pack`));
  post("running");
  return fetched;
}

function fetchNow(address) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", address, false);
  request.send();
  if (request.status !== 200) throw new Error(`${address} could not be loaded (${request.status})`);
  return new Uint8Array(request.response);
}

async function startPython(wasm) {
  globalThis.heldoutDownloads = { wasm, pack: ask("python") };
  const pyodide = await (await import("./interpreter.js")).started;
  await ask("course");
  const start = pyodide.pyimport("sitecustomize").start_worker;
  return start(JSON.stringify(packs), take, (text) => postMessage(text));
}

onmessage = async ({ data: { runtime, wasm, request, uploads, cues } }) => {
  try {
    folder = runtime;
    packs ??= await (await get("cells/packs.json")).json();
    const wanted = Object.keys(packs).filter((name) => RegExp(packs[name].cue).test(cues));
    const [answer] = await Promise.all([(python ??= startPython(wasm)), ...wanted.map(ask)]);
    post("running");
    answer(request, uploads);
  } catch (error) {
    post("end", "broken", String(error.message).trim().split("\n").at(-1));
  }
};
