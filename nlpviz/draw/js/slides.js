// An exported file: its slides, turned by the keys that no stepper uses. All scripts come from the file itself.

const { slides, modules, plotly } = JSON.parse(document.getElementById("content").textContent);
const main = document.querySelector("main"),
  loaded = {};
const address = (content) => URL.createObjectURL(new Blob([content], { type: "text/javascript" }));
const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

async function unpack(base64) {
  const packed = await fetch(`data:application/gzip;base64,${base64}`);
  return new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).text();
}

async function unpackPlotly() {
  const source = await unpack(plotly);
  await new Promise((onload) => add(document.head, "script", { src: address(source), onload }));
  return window.Plotly;
}

const host = {
  name: "figure",
  dark: matchMedia("(prefers-color-scheme: dark)").matches,
  load: (name) => (loaded[name] ??= import(address(modules[name]))),
  plotly: () => (loaded.Plotly ??= unpackPlotly()),
};
const { render, unmount, TURNS } = await host.load("figure");
const header = add(main, "header"),
  page = add(main, "div", { className: "nlpviz-page" });
let index = 0,
  count,
  screen;

// A click opens the working that Python drew ahead for it. One that has none closes the working of another click.
async function answer(answers, value) {
  answers.figures ??= unpack(answers.packed).then(JSON.parse);
  const figure = (await answers.figures)[JSON.stringify(value)];
  const place = page.querySelector("[data-key=working]") ?? document.createElement("div");
  if (!place.isConnected) [...page.querySelectorAll(".nlpviz-figure")].at(-1).after(place);
  place.dataset.key = "working";
  place.hidden = !figure;
  if (!figure) return;
  await render(place, JSON.parse(figure), host);
  screen?.show(place);
}

// Python has made `caption`, `text` and `equations` safe.
async function turn(to) {
  if (!slides[to]) return;
  const { title, caption, text, figures, settings, cues, answers, tables, notes, equations } = slides[(index = to)];
  page.querySelectorAll(".nlpviz-body").forEach(unmount);
  header.replaceChildren();
  page.replaceChildren();
  screen?.reset();
  scrollTo(0, 0);
  add(header, "h1", { textContent: title, dir: "auto" });
  add(header, "div", { className: "nlpviz-prose", innerHTML: caption, dir: "auto" });
  if (count) count.textContent = ` ${index + 1} / ${slides.length} `;
  page.innerHTML = text;
  const drawn = Object.entries(figures).map(([key, figure]) =>
    render(add(page, "div"), JSON.parse(figure), {
      ...host,
      answers: (value) => Boolean(answers[key]?.clicks.includes(JSON.stringify(value))),
      pick: ({ value }) => answers[key] && answer(answers[key], value),
      cue: () => ({ ...cues[key], turns: slides.length > 1 }),
      recall: (name) => settings[`${key}.${name}`],
      remember: (name, value) => (settings[`${key}.${name}`] = value),
    }),
  );
  Object.keys(figures).forEach((key, i) => (page.children[i].dataset.key = key));
  equations.forEach((mathML) => add(page, "div", { className: "nlpviz-equation", innerHTML: mathML }));
  for (const rows of tables) {
    const table = add(page, "table");
    for (const [i, cells] of rows.entries()) {
      const row = add(table, "tr");
      for (const cell of cells) add(row, i ? "td" : "th", { textContent: cell });
    }
  }
  notes.forEach((note) => add(page, "small", { textContent: note }));
  await Promise.all(drawn);
  if (frameElement) frameElement.style.height = `${main.offsetHeight}px`;
}

if (modules.stage) {
  const [{ stage }, { enlarge }] = await Promise.all([host.load("stage"), host.load("legible")]);
  const parts = ".nlpviz-figure, .nlpviz-equation, .nlpviz-slide, .nlpviz-page > table";
  document.documentElement.dataset.presenting = "";
  screen = stage(page, { scroller: document.documentElement, parts, enlarge });
  document.addEventListener("keydown", (event) => {
    const move = TURNS[event.key];
    if (!move || event.defaultPrevented || event.shiftKey || event.target.closest("input:not([type=range])")) return;
    event.preventDefault();
    if (!screen.scroll(move)) turn(index + move);
  });
}
if (slides.length > 1) {
  const nav = add(document.body, "nav");
  add(nav, "button", { textContent: "Back", onclick: () => turn(index - 1) });
  count = add(nav, "span");
  add(nav, "button", { textContent: "Next", onclick: () => turn(index + 1) });
}
turn(0);
