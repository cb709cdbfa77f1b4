// An exported file, or a lecture of the static site: its slides, turned by the keys that no stepper uses.

const [{ unmount, TURNS }, { add, content, drawFigure }] = await Promise.all(["figure", "saved"].map(loadModule));
const { slides, staged, home } = content;
const main = document.querySelector("main");
const header = add(main, "header"),
  page = add(main, "div", { className: "nlpviz-page" });
let index = 0,
  count,
  screen;

// Python has made `caption`, `text` and `equations` safe.
async function turn(to) {
  if (!slides[to]) return;
  const { title, caption, text, figures, tables, notes, equations, live } = slides[(index = to)];
  page.querySelectorAll(".nlpviz-body").forEach(unmount);
  header.replaceChildren();
  page.replaceChildren();
  screen?.reset();
  scrollTo(0, 0);
  add(header, "h1", { textContent: title, dir: "auto" });
  add(header, "div", { className: "nlpviz-prose", innerHTML: caption, dir: "auto" });
  if (count) count.textContent = ` ${index + 1} / ${slides.length} `;
  page.innerHTML = text;
  const drawn = Object.keys(figures).map((key) =>
    drawFigure(add(page, "div"), key, slides[to], {
      turns: slides.length > 1,
      onWorking: (part) => screen?.show(part),
    }),
  );
  equations.forEach((mathML) => add(page, "div", { className: "nlpviz-equation", innerHTML: mathML }));
  for (const rows of tables) {
    const table = add(page, "table");
    for (const [i, cells] of rows.entries()) {
      const row = add(table, "tr");
      for (const cell of cells) add(row, i ? "td" : "th", { textContent: cell });
    }
  }
  notes.forEach((note) => add(page, "small", { textContent: note }));
  if (live) add(add(page, "small"), "a", { href: live, textContent: "Open this view in the app" });
  if (home) history.replaceState(null, "", `#${index + 1}`);
  await Promise.all(drawn);
  if (frameElement) frameElement.style.height = `${main.offsetHeight}px`;
}

if (staged) {
  const [{ stage }, { enlarge }] = await Promise.all([loadModule("stage"), loadModule("legible")]);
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
  if (home) add(nav, "a", { href: home, textContent: "Leave" });
  add(nav, "button", { textContent: "Back", onclick: () => turn(index - 1) });
  count = add(nav, "span");
  add(nav, "button", { textContent: "Next", onclick: () => turn(index + 1) });
}
const linked = Number(location.hash.slice(1)) - 1;
turn(slides[linked] ? linked : 0);
