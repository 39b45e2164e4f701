// What must happen before Python runs: fetch it, note what the reader does meanwhile, and say
// why if it never starts. The build puts this in each page's head, so it cannot fail to load.
(() => {
  const PATIENCE = 30; // seconds
  const { root, runtime, modules, fonts, course, begin = "DOMContentLoaded" } = document.currentScript.dataset;
  const page = document.documentElement;
  const site = new URL(root || "./", location.href).href;
  Object.assign(page.dataset, { root: site, runtime: site + runtime, course });
  const at = (path) => page.dataset.runtime + path;
  const figures = () => document.querySelectorAll("[data-figure]");
  const widgets = () => document.querySelectorAll("[data-widget]:has(.status)");
  let started = false;

  // Fetched beside the styles, or the text would be set once in other typefaces and then move.
  // From disk, a browser refuses to do this.
  for (const face of fonts && !site.startsWith("file:") ? fonts.split(" ") : []) {
    const href = at(`fonts/source-${face}-latin-wght-normal.woff2`);
    const link = { rel: "preload", as: "font", crossOrigin: "", href };
    document.head.append(Object.assign(document.createElement("link"), link));
  }

  // Until the figures have been checked against the address, none may pass as its state.
  page.classList.add("scripted");
  page.classList.toggle("unchecked", location.search !== "");

  function markStale(figure, message) {
    figure.dataset.stale = "";
    if (figure.dataset.state === "static") figure.querySelector(".status").textContent = message;
  }

  function checkAddress(figure) {
    const query = new URLSearchParams(location.search);
    for (const input of figure.querySelectorAll("input:not([type=radio]), input[checked]")) {
      const wanted = query.getAll(figure.dataset.prefix + input.name);
      if (wanted.some((value) => value !== input.defaultValue)) {
        markStale(figure, "Starting Python, to draw the settings in this link…");
      }
    }
  }

  function noteInput({ target }) {
    const widget = target.closest("[data-widget]:not([data-awake])");
    if (!widget) return;
    target.dataset.moved = "";
    const reading = target.parentNode.querySelector(".reading");
    if (reading) reading.firstChild.data = target.value;
    if (widget.dataset.figure) markStale(widget, "Starting Python, to draw your settings…");
    widget.dispatchEvent(new Event("heldout:wake"));
  }

  function noteClick({ target }) {
    if (!target.matches(":not([data-awake] *)[data-action=next-draw]")) return;
    target.form.elements.draw.stepUp();
    noteInput({ target: target.form.elements.draw });
  }

  function retry() {
    const address = new URL(location.href);
    for (const input of document.querySelectorAll("[data-figure] [data-moved]")) {
      if (input.type === "radio" && !input.checked) continue;
      const { prefix } = input.closest("[data-figure]").dataset;
      address.searchParams.set(prefix + input.name, input.value);
    }
    history.replaceState(null, "", address);
    location.reload();
  }

  function retryButton() {
    return Object.assign(document.createElement("button"), { onclick: retry, textContent: "Retry" });
  }

  function linkToSingleFile() {
    const query = new URLSearchParams(location.search);
    query.set("in", decodeURI(location.pathname.split("/").slice(root ? -2 : -1).join("/")));
    const href = `${site}course.html?${query}${location.hash}`;
    return Object.assign(document.createElement("a"), { href, textContent: "Open it live, in course.html." });
  }

  function explain(message, remedy = retryButton) {
    for (const widget of widgets()) {
      const status = widget.querySelector(".status");
      widget.dataset.state = "error";
      status.textContent = message;
      if ("stale" in widget.dataset) status.append(" The faded picture shows the default settings.");
      status.append(" ", remedy());
    }
  }

  async function download(path, use) {
    try {
      const response = await fetch(at(path));
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return await use(response);
    } catch (error) {
      throw new Error(`${path} could not be loaded (${error.message})`);
    }
  }

  // PyScript opens IndexedDB for a package cache that we do not use, and stops if storage is
  // blocked. While it starts, it gets an empty store. Returns a function that undoes this.
  function hideStorage() {
    const real = Object.getOwnPropertyDescriptor(window, "indexedDB");
    const answer = (result) => {
      const request = { result };
      queueMicrotask(() => request.onsuccess({ target: request }));
      return request;
    };
    const store = { getAllKeys: () => answer([]), clear: () => answer() };
    const database = { transaction: () => ({ objectStore: () => store }), close() {} };
    const value = { open: () => answer(database) };
    Object.defineProperty(window, "indexedDB", { value, configurable: true });
    return () => real && Object.defineProperty(window, "indexedDB", real);
  }

  async function startPython() {
    // The type is set here because not every static server knows it.
    const headers = { "Content-Type": "application/wasm" };
    const downloads = (window.heldoutDownloads = {
      wasm: download("pyodide/pyodide.asm.wasm", ({ body }) =>
        WebAssembly.compileStreaming(new Response(body, { headers })),
      ),
      pack: download("python.pack", async ({ body }) => {
        const plain = new Response(body.pipeThrough(new DecompressionStream("gzip")));
        return new Uint8Array(await plain.arrayBuffer());
      }),
    });
    for (const path of modules?.split(" ") ?? []) {
      const link = { rel: "modulepreload", href: at(path) };
      document.head.append(Object.assign(document.createElement("link"), link));
    }
    const restoreStorage = hideStorage();
    const interpreter = import(at("interpreter.js")).then((module) => module.started);
    const pyscript = import(at("pyscript/core.js")).then(({ config, hooks }) => {
      if (!config.py) throw new Error("pyscript.toml could not be loaded");
      return new Promise((resolve, reject) => {
        document.addEventListener("heldout:started", resolve);
        hooks.main.onReady.add(({ io }) => {
          io.stderr = (error) => reject(new Error(String(error).trim().split("\n").at(-1)));
        });
      });
    });
    await Promise.all([downloads.wasm, downloads.pack, interpreter, pyscript]).finally(restoreStorage);
  }

  function openFigures() {
    for (const figure of figures()) {
      figure.querySelector(".inputs").disabled = false;
      checkAddress(figure);
    }
  }

  // After a reload, Back can lead to another page that Python had swapped in.
  const here = () => location.pathname + new URLSearchParams(location.search).get("in");
  const loaded = here();
  addEventListener("popstate", () => started || here() === loaded || location.reload());
  document.addEventListener("input", noteInput);
  document.addEventListener("click", noteClick);
  document.addEventListener("heldout:started", () => {
    started = true;
    for (const widget of widgets()) {
      widget.dataset.state = "static"; // it may have been given up on
      widget.querySelector(".status").textContent = "";
    }
  });
  document.addEventListener("heldout:page", openFigures);
  document.addEventListener(begin, () => {
    // In full, so that they hold for pages in other folders.
    for (const icon of document.querySelectorAll("link[rel$=icon]")) icon.href = icon.href;
    for (const widget of widgets()) widget.querySelector(".status").textContent = "Starting Python…";
    openFigures();
    page.classList.remove("unchecked");
    if (site.startsWith("file:")) {
      explain("This page was opened from disk, where it cannot start Python.", linkToSingleFile);
      return;
    }
    const hung = `Python has not started after ${PATIENCE} seconds. The connection may be slow or stalled.`;
    const timer = setTimeout(explain, PATIENCE * 1000, hung);
    startPython()
      .catch((error) => explain(`Python could not start: ${error.message}.`))
      .finally(() => clearTimeout(timer));
  });
})();
