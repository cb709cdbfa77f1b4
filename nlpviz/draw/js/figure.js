// Draws any figure that wire.py describes, in the app, a notebook or a file.
//
// A figure names its module. A module exports `render(element, data, host)`, which may be async and
// returns any of {update(data), destroy(), step(index), svg(), tables(), panels()}. With no `svg`, the first
// <svg> in the element is saved. paper.js says what a picture is, and csv.js what a table is. `panels` counts
// those that `host.panel()` can name. The host offers:
//   pick(value)            tell the page of a click; the page may answer with new data
//   mount(element, figure) draw a figure from `data` inside this one; resolves to what its module returned
//   recall(name), remember(name, value)   a browser-side setting, kept in the address as text
//   subject()              changes when the figure comes to be of another input, as for a new clip
//   onKey(handler)         keys meant for this figure; return true for each one used
//   answers(value)         in a file, where no page answers: whether this pick's answer came with the file
//   cue()                  what a lesson asks: {steps, panel, turns, visit}. With `turns`, keys also turn its pages.
//   panel()                the one panel to show, from 1; or 0 for all. draw/parts.py lists the modules that have any.
//   forFile                whether this is the copy that paper.js draws, to be saved
//   carry(read)            in that copy, returns what `read` gives in the figure on screen
//   array(encoded)         a NumPy array from `data` as a flat typed array with `.shape`
//   colour(name)           "ink", "muted", "line", "panel" or "paper", which CSS has as var(--ink) and so on
//   dark, plotly(), load(module), look

const TYPES = {
  f4: Float32Array,
  f8: Float64Array,
  i1: Int8Array,
  i2: Int16Array,
  i4: Int32Array,
  u1: Uint8Array,
  u2: Uint16Array,
  u4: Uint32Array,
};
const listeners = new Set(); // {element, handler, steps, cue}, for the figures that take keys
export const TURNS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

export function array(encoded) {
  if (!encoded?.bdata && encoded?.bdata !== "") return encoded;
  const text = atob(encoded.bdata),
    bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const values = new TYPES[encoded.dtype](bytes.buffer);
  values.shape = String(encoded.shape ?? values.length)
    .split(",")
    .map(Number);
  return values;
}

// Whether no control has a use for this key.
export function isFreeKey(event) {
  const typing = event.target.closest?.("input:not([type=range]), textarea, select, [contenteditable]");
  const control = event.target.closest?.(
    "[role=slider], [role=menu], [role=grid], input, :is([role=tab], [role=radio]):not([data-clicked])",
  );
  const own = event.target.closest?.(".nlpviz-figure");
  const pressing = [" ", "Enter"].includes(event.key) && event.target.closest?.("button, a, summary, [role=button]");
  return !(
    typing ||
    pressing ||
    (control && !own) ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    event.defaultPrevented
  );
}

// A key goes to the figure that has the focus or the pointer, or else to the first one on screen.
function offerKey(event) {
  if (!isFreeKey(event)) return;
  const own = event.target.closest?.(".nlpviz-figure");
  const rank = ({ element }) => {
    const figure = element.closest(".nlpviz-figure"),
      box = element.getBoundingClientRect();
    if (!figure || !box.width || box.bottom < 0 || box.top > innerHeight) return Infinity;
    return figure === own ? -2e6 : figure.matches(":hover") ? -1e6 : box.top;
  };
  // In a lesson, a clicker's keys only step and turn. With Shift they do what they do elsewhere.
  const takes = ({ steps, cue }) => steps || event.shiftKey || !TURNS[event.key] || !cue().turns;
  const offered = [...listeners].filter((each) => takes(each) && rank(each) < Infinity);
  offered.sort((a, b) => rank(a) - rank(b));
  if (offered.some(({ handler }) => handler(event))) {
    event.preventDefault();
    event.stopPropagation();
  }
}
document.addEventListener("keydown", offerKey, true);
// After a mouse click on a tab, the arrows should step its figure. Reached by keyboard, it keeps them.
document.addEventListener(
  "pointerdown",
  ({ target }) => target.closest?.("[role=tab], [role=radio]")?.setAttribute("data-clicked", ""),
  true,
);
document.addEventListener("focusout", ({ target }) => target.removeAttribute?.("data-clicked"), true);

export function unmount(element) {
  element.mounted?.destroy();
  element.mounted = null;
}

// Draws are queued, so that a slow one is never overtaken by the next.
function mount(element, figure, outer) {
  const next = () => draw(element, figure, outer);
  return (element.drawn = (element.drawn ?? Promise.resolve()).then(next, next));
}

async function draw(element, figure, outer) {
  let mounted = element.mounted;
  if (mounted?.module === figure.module && mounted.view.update && mounted.host.dark === outer.dark) {
    mounted.figure = figure;
    await mounted.view.update(figure.data);
  } else {
    const module = await outer.load(figure.module),
      keys = [],
      children = new Set();
    unmount(element);
    element.replaceChildren();
    const host = {
      ...outer,
      mount(child, inner, changes) {
        children.add(child);
        return mount(child, inner, { ...outer, ...changes });
      },
      onKey: (handler, { steps } = {}) => {
        keys.push({ element, handler, steps, cue: outer.cue });
        if (!outer.forFile) listeners.add(keys.at(-1));
      },
      carry(read) {
        const name = `${figure.module} ${outer.place}`;
        if (outer.forFile) return outer.carried.get(name)?.();
        outer.carried.set(name, read);
      },
    };
    const view = (await module.render(element, figure.data, host)) ?? {};
    const destroy = () => {
      keys.forEach((key) => listeners.delete(key));
      children.forEach(unmount);
      view.destroy?.();
    };
    mounted = element.mounted = { module: figure.module, figure, view, host, destroy };
  }
  return {
    ...mounted.view,
    svg: mounted.view.svg ?? (async () => (await outer.load("paper")).standalone(element.querySelector("svg"))),
    async tables() {
      const tables = figure.table ? [{ columns: figure.table }] : ((await mounted.view.tables?.()) ?? []);
      return tables.map(({ title, columns }) => ({ title: tables.length > 1 ? title : figure.alt, columns }));
    },
  };
}

function saveBar({ module }) {
  const kinds = module === "table" ? ["CSV"] : ["SVG", "PNG", "PDF", "CSV"];
  return `<div class="nlpviz-save" role="group" aria-label="Save the figure"><span role="status"></span>${kinds
    .map((kind) => `<button type="button" title="Save as ${kind}">${kind}</button>`)
    .join("")}</div>`;
}

// A figure of several panels has a list of them beside its buttons. It starts on the one that a lesson shows.
function offerPanels(bar, count, shown) {
  if (bar.offered === `${count} ${shown}`) return;
  bar.offered = `${count} ${shown}`;
  bar.querySelector("select")?.remove();
  if (count < 2) return;
  const list = document.createElement("select");
  list.setAttribute("aria-label", "Part to save");
  for (let n = 0; n <= count; n++) list.add(new Option(n ? `Panel ${n}` : "Whole figure", n, false, n === shown));
  bar.firstChild.after(list);
}

function offerSaving(element, figure, view, host) {
  const bar = element.querySelector(".nlpviz-save");
  const offer = () => offerPanels(bar, view.panels?.() ?? 0, host.panel());
  offer();
  bar.onpointerenter = offer; // another step may have other panels
  bar.onclick = async ({ target }) => {
    if (!target.matches("button")) return;
    const panel = Number(bar.querySelector("select")?.value ?? 0);
    let said = "The file could not be made.";
    bar.firstChild.textContent = "Saving…";
    try {
      said = await (await host.load("save")).save(target.textContent, { figure, view, host, panel });
    } finally {
      bar.firstChild.textContent = said ?? "";
    }
  };
  element.file = async (kind, panel) => (await host.load("save")).file(kind, figure, host, panel); // for Python
}

// `outer` gives load, plotly, dark and name. It may give pick, recall, remember, subject and cue; `models`, the
// line that names the model in a saved picture; and pdf(svg), which resolves to a server's response.
export async function render(element, figure, outer) {
  if (!element.firstChild) {
    element.className = "nlpviz-figure";
    element.setAttribute("role", "figure");
    element.innerHTML = `<div class="nlpviz-body"></div>${outer.forFile ? "" : saveBar(figure)}`;
  }
  element.setAttribute("aria-label", figure.alt);
  element.dataset.theme = outer.dark ? "dark" : "light";
  const kept = (element.kept ??= new Map());
  const host = {
    pick() {},
    subject() {},
    answers: () => false,
    cue: () => ({}),
    panel: () => host.cue().panel ?? 0,
    recall: (name) => kept.get(name),
    remember: (name, value) => kept.set(name, value),
    carried: (element.carried ??= new Map()),
    ...outer,
    array,
    look: figure.look,
    colour: (name) => getComputedStyle(element).getPropertyValue(`--${name}`).trim(),
  };
  const view = await mount(element.firstChild, figure, host);
  if (!host.forFile) offerSaving(element, figure, view, host);
  element.dataset.drawn = Number(element.dataset.drawn ?? 0) + 1; // tests and benchmarks wait for this
  return view;
}
