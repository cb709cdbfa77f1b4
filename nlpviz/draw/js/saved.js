// Figures that Python has drawn ahead, in an exported file or the static site, where no model answers a click.

const { render } = await loadModule("figure");
export const content = JSON.parse(document.getElementById("content").textContent);
export const add = (parent, tag, properties) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));

const run = (src) =>
  new Promise((onload, fail) =>
    add(document.head, "script", { src, onload, onerror: () => fail(new Error(`${src} could not be loaded.`)) }),
  );

// The text that `source` is, or holds as gzip in base64, or names as a file of the site.
// Such a file is a script, because a page under file:// may fetch nothing else.
export async function read(source) {
  if (source.startsWith("{")) return source;
  if (source.endsWith(".js")) return run(source).then(() => read(window.stored[source]));
  const packed = await fetch(`data:application/gzip;base64,${source}`);
  return new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).text();
}

async function loadPlotly() {
  const unpacked = async () => URL.createObjectURL(new Blob([await read(content.plotly)], { type: "text/javascript" }));
  await run(content.plotly.endsWith(".js") ? content.plotly : await unpacked());
  return window.Plotly;
}

let plotly;
const host = {
  name: "figure",
  dark: matchMedia("(prefers-color-scheme: dark)").matches,
  load: loadModule,
  plotly: () => (plotly ??= loadPlotly()),
};

// A click opens the working that Python drew ahead for it. One that has none closes the working of another click.
async function answer(page, answers, value, { models, onWorking }) {
  answers.figures ??= read(answers.packed).then(JSON.parse);
  const figure = (await answers.figures)[JSON.stringify(value)];
  const place = page.querySelector("[data-key=working]") ?? document.createElement("div");
  if (!place.isConnected) [...page.querySelectorAll(".nlpviz-figure")].at(-1).after(place);
  place.dataset.key = "working";
  place.hidden = !figure;
  if (!figure) return;
  await render(place, JSON.parse(figure), { ...host, models });
  onWorking(place);
}

// `slide` is a Slide of draw/export.py. With `turns`, the keys that the figure does not use turn pages.
export async function drawFigure(place, key, { figures, settings, cues, answers, models }, { turns, onWorking }) {
  place.dataset.key = key;
  const figure = JSON.parse(await read(figures[key]));
  if (!place.isConnected) return; // the slide was turned meanwhile
  await render(place, figure, {
    ...host,
    models,
    answers: (value) => Boolean(answers[key]?.clicks.includes(JSON.stringify(value))),
    pick: ({ value }) => answers[key] && answer(place.parentElement, answers[key], value, { models, onWorking }),
    cue: () => ({ ...cues[key], turns }),
    recall: (name) => settings[`${key}.${name}`],
    remember: (name, value) => (settings[`${key}.${name}`] = value),
  });
}
