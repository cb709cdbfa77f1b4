// A page of the static site: its figures, menus, search and exercise. Its words are in the HTML already.

const [{ content, drawFigure, read }, { startSearch }, { startTabs }, { isRight }] = await Promise.all(
  ["saved", "search", "tabs", "marking"].map(loadModule),
);

function startMenus() {
  document.addEventListener("click", ({ target }) => {
    for (const menu of document.querySelectorAll(".nlpviz-bar details[open]"))
      if (!menu.contains(target)) menu.open = false;
    const button = target.closest("button[data-href]");
    if (button) location.assign(button.dataset.href);
  });
}

// A wrong answer opens the view that works the problem out.
function startExercise(form, problem) {
  const [right, mistake] = [".nlpviz-right", ".nlpviz-error"].map((part) => document.querySelector(part));
  form.onsubmit = (event) => {
    event.preventDefault();
    const given = (new FormData(form).get("given") ?? "").trim();
    if (!given) return;
    const verdict = isRight(problem, given);
    right.parentElement.hidden = !verdict;
    mistake.hidden = verdict !== null;
    mistake.textContent = `“${given.slice(0, 40)}” is not a number. Type one such as 0.25, -3 or 1/4.`;
    if (verdict === false) location.assign(`${right.querySelector("a").href}#${new URLSearchParams({ given })}`);
  };
}

function showSolution(solution) {
  const given = new URLSearchParams(location.hash.slice(1)).get("given"),
    verdict = solution.querySelector("strong");
  if (given) verdict.textContent = `You answered ${given.slice(0, 60)}, but t${verdict.textContent.slice(1)}`;
  solution.querySelector("details").open = true;
}

async function draw(place) {
  const onWorking = (working) => working.scrollIntoView({ block: "nearest" });
  try {
    await drawFigure(place, place.dataset.key, content.view, { turns: false, onWorking });
  } catch (error) {
    Object.assign(place, { className: "nlpviz-error", textContent: `The figure cannot be drawn. ${error.message}` });
    throw error;
  }
}

startMenus();
startTabs();
startSearch(
  () => read("search.js").then(JSON.parse),
  ({ file }) => file,
);
// Figures are drawn for one theme.
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => location.reload());
if (content.problem) startExercise(document.querySelector("form"), content.problem);
document.querySelectorAll(".nlpviz-solution").forEach(showSolution);
await Promise.all([...document.querySelectorAll("main [data-key]")].map(draw));
document.documentElement.dataset.ready = ""; // tests wait for this
