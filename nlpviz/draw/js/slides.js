// An exported file: its slides, turned by the keys that no stepper uses. All scripts come from the file itself.

const { slides, modules, plotly } = JSON.parse(document.getElementById("content").textContent);
const main = document.querySelector("main"),
  loaded = {};
const address = (content) => URL.createObjectURL(new Blob([content], { type: "text/javascript" }));
const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

async function unpackPlotly() {
  const packed = await fetch(`data:application/gzip;base64,${plotly}`);
  const source = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).text();
  await new Promise((onload) => add(document.head, "script", { src: address(source), onload }));
  return window.Plotly;
}

const host = {
  name: "figure",
  dark: matchMedia("(prefers-color-scheme: dark)").matches,
  load: (name) => (loaded[name] ??= import(address(modules[name]))),
  plotly: () => (loaded.Plotly ??= unpackPlotly()),
};
const { render, unmount } = await host.load("figure");
let index = 0,
  count;

async function turn(to) {
  if (!slides[to]) return;
  const { title, caption, figures, settings, tables, notes, equations } = slides[(index = to)];
  main.querySelectorAll(".nlpviz-body").forEach(unmount);
  main.replaceChildren();
  add(main, "h1", { textContent: title });
  add(main, "p", { textContent: caption });
  if (count) count.textContent = ` ${index + 1} / ${slides.length} `;
  const drawn = Object.entries(figures).map(([key, figure]) =>
    render(add(main, "div"), JSON.parse(figure), {
      ...host,
      recall: (name) => settings[`${key}.${name}`],
      remember: (name, value) => (settings[`${key}.${name}`] = value),
    }),
  );
  equations.forEach((mathML) => add(main, "div", { innerHTML: mathML }));
  notes.forEach((note) => add(main, "small", { textContent: note }));
  for (const rows of tables) {
    const table = add(main, "table");
    for (const [i, cells] of rows.entries()) {
      const row = add(table, "tr");
      for (const cell of cells) add(row, i ? "td" : "th", { textContent: cell });
    }
  }
  await Promise.all(drawn);
  if (frameElement) frameElement.style.height = `${main.offsetHeight}px`;
}

if (slides.length > 1) {
  const nav = add(document.body, "nav");
  add(nav, "button", { textContent: "Back", onclick: () => turn(index - 1) });
  count = add(nav, "span");
  add(nav, "button", { textContent: "Next", onclick: () => turn(index + 1) });
  document.addEventListener("keydown", ({ key, defaultPrevented }) => {
    const move = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
    if (move && !defaultPrevented) turn(index + move);
  });
}
turn(0);
