// Makes the single file act as a site: `fetch`, imports and the worker are answered from the files
// that follow this script (see site/single_file.py). Each is decoded when it is first asked for,
// so the course starts while the browser is still reading the rest.
(() => {
  const store = document.currentScript.parentNode;
  const paths = JSON.parse(store.dataset.paths);
  const { root, runtime } = document.documentElement.dataset;

  function decode(text, size) {
    const words = new Uint32Array(text.length / 5);
    for (let word = 0; word < words.length; word++) {
      let value = 0;
      for (let at = word * 5 + 4; at >= word * 5; at--) {
        const code = text.charCodeAt(at);
        value = value * 85 + (code === 126 ? 25 : code - 35);
      }
      words[word] = value;
    }
    return new Uint8Array(words.buffer, 0, size);
  }

  function respond(bytes, zipped) {
    const { body } = new Response(bytes);
    return new Response(zipped ? body.pipeThrough(new DecompressionStream("gzip")) : body);
  }

  function serve(root, open) {
    const real = fetch;
    globalThis.fetch = async (address, ...rest) =>
      String(address).startsWith(root) ? open(String(address).slice(root.length)) : real(address, ...rest);
  }

  // An element is whole once the next has begun.
  const arrived = (path) =>
    new Promise((resolve, reject) => {
      const look = () => {
        const element = store.querySelector(`[data-path="${CSS.escape(path)}"]:has(+ hr)`);
        if (!element && document.readyState === "loading") return;
        observer.disconnect();
        if (element) resolve(element);
        else reject(new Error("this file was cut short; copy it again"));
      };
      const observer = new MutationObserver(look);
      observer.observe(store, { childList: true });
      document.addEventListener("readystatechange", look);
      look();
    });

  async function open(path) {
    if (!paths.includes(path)) return new Response(null, { status: 404 });
    const { textContent, dataset } = await arrived(path);
    return respond(decode(textContent, +dataset.size), "zipped" in dataset);
  }

  const text = async (path) => (await open(path)).text();
  const script = (code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));

  // This runs in the worker, which has no import map, and decodes its own libraries.
  function inWorker() {
    const early = [];
    onmessage = async ({ data: { root, entry, modules, files } }) => {
      onmessage = (event) => early.push(event);
      const bytes = (path) => decode(files[path].text, files[path].size);
      serve(root, (path) => respond(bytes(path), files[path].zipped));
      globalThis.heldoutFetchNow = (address) => bytes(address.slice(root.length));
      globalThis.importScripts = () => JSON.parse(""); // Pyodide wants this to fail, as in a module
      const link = (address) => {
        const code = modules[address].replace(/"https:[^"]+\.js"/g, (quoted) =>
          JSON.parse(quoted) in modules ? JSON.stringify(link(JSON.parse(quoted))) : quoted,
        );
        // Not a blob, which WebKit will not import into a worker from disk.
        return `data:text/javascript,${encodeURIComponent(`${code}\n//# sourceURL=${address}`)}`;
      };
      await import(link(entry)).catch(reportError);
      for (const event of early.splice(0)) onmessage(event);
    };
  }

  const modules = {};
  window.heldoutWorker = async () => {
    const files = {};
    for (const path of paths.filter((path) => path.includes("/cells/"))) {
      const { textContent, dataset } = await arrived(path);
      files[path] = { text: textContent, size: +dataset.size, zipped: "zipped" in dataset };
    }
    // From disk, a browser may refuse a worker that is a module.
    const worker = new Worker(script([decode, respond, serve, `(${inWorker})()`].join("\n")));
    worker.postMessage({ root, entry: `${runtime}worker.js`, modules, files });
    return worker;
  };

  async function saveFile(event) {
    const path = event.target.closest("a[data-file]")?.dataset.file;
    if (!path) return;
    event.preventDefault();
    const { shared } = store.dataset;
    const content = path.endsWith(".ipynb")
      ? (await text(path)).split(shared).join(await text(shared))
      : await (await open(path)).blob();
    const href = URL.createObjectURL(new Blob([content]));
    Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
    URL.revokeObjectURL(href);
  }

  async function start() {
    const wanted = new URLSearchParams(location.search).get("in");
    const path = paths.includes(wanted) && wanted.endsWith(".html") ? wanted : "index.html";
    const page = new DOMParser().parseFromString(await text(path), "text/html");
    const imports = {};
    const load = async (path) => (imports[root + path] = script((modules[root + path] = await text(path))));
    await Promise.all(paths.filter((path) => /^runtime\/.*\.js$/.test(path)).map(load));
    const map = { type: "importmap", textContent: JSON.stringify({ imports }) };
    document.head.append(Object.assign(document.createElement("script"), map));
    for (const element of page.querySelectorAll("noscript")) element.remove();
    document.title = page.title;
    document.body.replaceWith(page.body);
    const [anchor] = new URLSearchParams(location.hash.slice(1)).keys(); // decodes, and never throws
    document.getElementById(anchor)?.scrollIntoView();
    document.dispatchEvent(new Event("heldout:opened"));
  }

  const status = document.querySelector("[role=status]");
  status.textContent = "Opening the course…";
  serve(root, open);
  document.addEventListener("click", saveFile);
  start().catch((error) => (status.textContent = `The course could not open: ${error.message}.`));
})();
