// Keeps the course for use offline. The build puts FILES first: each path, with its hash and size.
// Files are kept by hash, so versions share what they can and never overwrite one another. A new
// version takes over only once it holds all that the old one was meant to.
let preview = false; // `heldout serve` sets this, to put the server before the cache
const SCOPE = registration.scope;
const shelf = () => caches.open(`heldout:${new URL(SCOPE).pathname}`);
const key = (name) => `${SCOPE}kept/${name}`;
const recall = async (name) => (await (await shelf()).match(key(name)))?.json();
const record = async (name, value) => (await shelf()).put(key(name), new Response(JSON.stringify(value)));
const addressOf = (path) => SCOPE + path.split("/").map(encodeURIComponent).join("/");

async function missing() {
  const held = new Set((await (await shelf()).keys()).map(({ url }) => url));
  return Object.keys(FILES).filter((path) => !held.has(key(FILES[path].hash)));
}

async function keep(path, response, onChunk = () => {}) {
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${path}`);
  const transform = (chunk, next) => (onChunk(chunk.length), next.enqueue(chunk));
  const bytes = await new Response(response.body.pipeThrough(new TransformStream({ transform }))).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== FILES[path].hash) throw new Error(`${path} is damaged, or from another version`);
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  await (await shelf()).put(key(hash), new Response(bytes, { headers }));
}

async function download(path, onChunk) {
  await keep(path, await fetch(addressOf(path), { cache: "no-cache" }), onChunk);
}

async function install() {
  const everything = await recall("everything");
  const queue = (await missing()).filter((path) => everything || !FILES[path].extra);
  const work = async () => {
    while (queue.length) await download(queue.pop());
  };
  await Promise.all([work(), work(), work(), work()]);
  skipWaiting();
}

// Pages of the last version may still be open, so its runtime stays until the next update.
async function activate() {
  const before = (await recall("versions"))?.files ?? {};
  const changed = Object.keys(before).length && JSON.stringify(before) !== JSON.stringify(FILES);
  await record("versions", { files: FILES, before, replaced: changed && !preview ? Date.now() : 0 });
  const lasting = Object.keys(before).filter((path) => path.startsWith("runtime/"));
  const hashes = [...Object.values(FILES), ...lasting.map((path) => before[path])].map(({ hash }) => hash);
  const wanted = new Set([...hashes, "versions", "everything"].map(key));
  const cache = await shelf();
  for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
  await clients.claim();
}

async function answer(event, path) {
  const file = FILES[path] ?? (await recall("versions"))?.before[path];
  if (!file) return fetch(event.request);
  const kept = await (await shelf()).match(key(file.hash));
  if (kept && preview) return fetch(event.request).catch(() => kept);
  if (kept) return kept;
  // An older page's file may be on the server still, under the newer version's name.
  const current = path in FILES ? path : Object.keys(FILES).find((other) => FILES[other].hash === file.hash);
  const response = await fetch(current && current !== path ? addressOf(current) : event.request);
  if (current) event.waitUntil(keep(current, response.clone()).catch(() => {}));
  return response;
}

async function reply([question, path], send) {
  if (question === "keep") return download(path, (count) => send("received", count));
  if (question === "want everything") await record("everything", true);
  return {
    size: Object.values(FILES).reduce((sum, { size }) => sum + size, 0),
    missing: Object.fromEntries((await missing()).map((path) => [path, FILES[path].size])),
    replaced: (await recall("versions"))?.replaced ?? 0,
  };
}

const REASONS = { QuotaExceededError: "this browser has no room", TypeError: "the connection was lost" };

oninstall = (event) => event.waitUntil(install());
onactivate = (event) => event.waitUntil(activate());
onfetch = (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(SCOPE)) return;
  const asked = decodeURIComponent(address.slice(SCOPE.length)) || "index.html";
  const path = `${asked}.html` in FILES ? `${asked}.html` : asked; // GitHub Pages allows either
  if (Object.hasOwn(FILES, path) || path.startsWith("runtime/")) event.respondWith(answer(event, path));
};
onmessage = (event) => {
  const send = (kind, value = null) => event.ports[0].postMessage(JSON.stringify([kind, value]));
  const fail = (error) => send("failed", REASONS[error.name] ?? error.message);
  event.waitUntil(reply(event.data, send).then((value) => send("done", value), fail));
};
