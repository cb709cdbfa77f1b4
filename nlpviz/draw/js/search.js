// "Find an idea": a combobox over the course's titles, terms and prose. `course/search.py` makes its entries.

const MOST = 9;
const SPELLINGS = [
  [/([iy])z(e|a|ing)/g, "$1s$2"], // tokenize, analyze
  [/our/g, "or"], // neighbour
  [/ll/g, "l"], // modelling
  [/tre(s?)$/, "ter$1"], // centre
  [/ies$/, "y"],
  [/(x|ch|ss)es$/, "$1"],
  [/([^s])s$/, "$1"],
];

// Words without case, accents, plurals or the differences of British and American spelling.
function wordsOf(text) {
  const bare = text.normalize("NFKD").replace(/\p{M}|['’]s\b/gu, "");
  const words = bare.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => SPELLINGS.reduce((so, [from, to]) => so.replace(from, to), word));
}

// Whether one slip of the fingers turns `a` into `b`.
function isNear(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  const restsAgree = (skipA, skipB) => a.slice(i + skipA) === b.slice(i + skipB);
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i] && restsAgree(2, 2);
  return restsAgree(1, 1) || restsAgree(1, 0) || restsAgree(0, 1) || swapped;
}

// Words are compared joined too, so "skip gram", "skip-gram" and "skipgram" are one.
function nameScore(query, name) {
  const [typed, whole] = [query.join(""), name.join("")];
  if (whole === typed) return 100;
  if (whole.startsWith(typed)) return 70 + (10 * typed.length) / whole.length;
  if (name.some((_, i) => name.slice(i).join("").startsWith(typed))) return 50 + (10 * typed.length) / whole.length;
  if (query.every((word) => name.some((each) => each.startsWith(word)))) return 45;
  if (typed.length > 4 && isNear(typed, whole)) return 40;
  if (typed.length > 7 && name.some((word) => isNear(typed, word))) return 28;
  return ` ${query.join(" ")} `.includes(` ${name.join(" ")} `) ? 15 + (10 * whole.length) / typed.length : 0;
}

function proseScore(query, prose) {
  const count = (words) => prose.split(` ${words}`).length - 1;
  const phrases = count(query.join(" ")) || count(query.join(""));
  if (phrases) return 30 + Math.min(phrases, 5);
  return query.every(count) ? 10 : 0;
}

export const prepare = (entries) =>
  entries.map((entry) => ({
    ...entry,
    names: entry.names.map(wordsOf),
    prose: ` ${wordsOf(entry.prose).join(" ")}`,
  }));

export function find(entries, text) {
  const query = wordsOf(text);
  const score = ({ names, prose }) => Math.max(proseScore(query, prose), ...names.map((n) => nameScore(query, n)));
  if (!query.length) return [];
  const scored = entries.map((entry) => [score(entry), entry]).filter(([points]) => points > 0);
  return scored
    .sort(([a], [b]) => b - a)
    .slice(0, MOST)
    .map(([, entry]) => entry);
}

function option(entry, i, addressOf) {
  const link = Object.assign(document.createElement("a"), { id: `nlpviz-found-${i}`, href: addressOf(entry) });
  Object.assign(link.dataset, { action: "go", page: entry.page, value: entry.query });
  link.setAttribute("role", "option");
  link.tabIndex = -1;
  for (const [tag, textContent] of [
    ["strong", entry.title],
    ["small", entry.place],
    ["span", entry.definition],
  ])
    if (textContent) link.append(Object.assign(document.createElement(tag), { textContent }), " ");
  return link;
}

// `load` gives the entries, when they are first needed.
export function startSearch(load, addressOf = ({ page, query }) => `${page}?${query}`) {
  let entries;
  const boxOf = (event) => (event.target.matches?.(".nlpviz-search input") ? event.target : null);
  const options = (box) => [...box.nextElementSibling.querySelectorAll("[role=option]")];

  function mark(box, chosen) {
    for (const each of options(box)) each.setAttribute("aria-selected", each === chosen);
    if (chosen) box.setAttribute("aria-activedescendant", chosen.id);
    else box.removeAttribute("aria-activedescendant");
    chosen?.scrollIntoView({ block: "nearest" });
  }

  function open(box, children) {
    box.nextElementSibling.replaceChildren(...children);
    box.nextElementSibling.hidden = !children.length;
    box.setAttribute("aria-expanded", children.length > 0);
    mark(box, options(box)[0]);
  }

  async function update(box) {
    entries ??= load().then(prepare);
    entries.catch(() => (entries = undefined));
    const found = find(await entries, box.value).map((entry, i) => option(entry, i, addressOf));
    const nothing = Object.assign(document.createElement("p"), { textContent: "No results" });
    if (document.activeElement === box) open(box, found.length || !box.value.trim() ? found : [nothing]);
  }

  for (const kind of ["input", "focusin"])
    document.addEventListener(kind, (event) => boxOf(event) && update(event.target));
  document.addEventListener("focusout", (event) => boxOf(event) && open(event.target, []));
  // A press on the list must not take the focus, which would close it before the click.
  document.addEventListener("mousedown", (event) => event.target.closest("#nlpviz-found") && event.preventDefault());
  document.addEventListener("click", (event) => {
    const box = event.target.closest("#nlpviz-found [role=option]")?.parentElement.previousElementSibling;
    if (box) setTimeout(() => Object.assign(box, { value: "" }).blur());
  });
  document.addEventListener("keydown", async (event) => {
    const box = boxOf(event),
      move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!box) return;
    if (event.key === "Escape") box.blur();
    if (event.key === "Enter") await entries;
    const all = options(box),
      at = all.findIndex((each) => each.ariaSelected === "true");
    if (event.key === "Enter") all[at]?.click();
    if (move && all.length) {
      event.preventDefault();
      mark(box, all.at((at + move) % all.length));
    }
  });
}
