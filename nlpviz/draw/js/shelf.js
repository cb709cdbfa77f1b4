// A visitor's own lessons, kept in the browser's IndexedDB. They need no server, so they outlast its restart.
//
// An edit is a function that changes one lesson. It is applied at once to the copy in memory, and then again to the
// stored lesson, inside a transaction. So two tabs that edit one lesson add to each other's work.
// A stored lesson is {id, title, views, opened, removed}, and each of its slides has an `id` and may have `removed`.

const FIELDS = ["page", "settings", "title", "caption", "text", "picture", "needs", "steps", "panel"]; // of the file
const UNDOS = 20; // removed slides that a lesson keeps
const MONTH = 30 * 24 * 60 * 60 * 1000; // for which a deleted lesson is kept
const FULL = "This browser's storage is full, so your latest changes are not kept. Save the lesson as a file.";
const BLOCKED = "This browser does not let nlpviz store lessons. Save yours as a file before you close this tab.";

const lessons = new Map();
const unstored = []; // {id, edit}, oldest first
const watchers = new Set();
let database, otherTabs, loaded;
let queue = Promise.resolve();
let problem = "";

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
export const get = (id) => lessons.get(id);
export const all = () => [...lessons.values()];
export const kept = (things) => things.filter((each) => !each.removed);
export const lastRemoved = (things) => things.filter((each) => each.removed).sort((a, b) => b.removed - a.removed)[0];
export const trouble = () => problem;
export const hasUnstored = () => unstored.length > 0;
export const watch = (watcher) => watchers.add(watcher);
export const blank = (id) => ({ id, title: "My lesson", views: [], opened: 0 });
// The lesson that was opened last, in any tab. "Add to lesson" adds to it.
export const latest = () => kept(all()).sort((a, b) => b.opened - a.opened)[0];

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open("nlpviz", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("lessons", { keyPath: "id" });
  return result(request);
}

function inTurn(job) {
  queue = queue
    .then(job)
    .catch((error) => {
      problem = error?.name === "QuotaExceededError" ? FULL : BLOCKED;
      database = null; // the next edit connects again
    })
    .then(() => watchers.forEach((watcher) => watcher()));
  return queue;
}

// Take a stored lesson into memory, under this tab's edits that are still on their way.
function take(lesson) {
  for (const { id, edit } of unstored) if (id === lesson.id) edit(lesson);
  lessons.set(lesson.id, lesson);
}

async function read(id) {
  database ??= await connect();
  const store = database.transaction("lessons", "readwrite").objectStore("lessons");
  for (const lesson of await result(store.getAll(id))) {
    if (lesson.removed && lesson.removed < Date.now() - MONTH) store.delete(lesson.id);
    else take(lesson);
  }
}

async function write(id) {
  const edits = unstored.filter((each) => each.id === id);
  database ??= await connect();
  const transaction = database.transaction("lessons", "readwrite"),
    store = transaction.objectStore("lessons");
  const lesson = (await result(store.get(id))) ?? blank(id);
  for (const { edit } of edits) edit(lesson);
  store.put(lesson);
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  for (const each of edits) unstored.splice(unstored.indexOf(each), 1);
  take(lesson);
  otherTabs.postMessage(id);
}

async function writeAll() {
  for (const id of new Set(unstored.map((each) => each.id))) await write(id);
  problem = "";
}

// Call this before anything else.
export function load() {
  if (!loaded) {
    otherTabs = new BroadcastChannel("nlpviz-lessons");
    otherTabs.onmessage = ({ data: id }) => inTurn(() => read(id));
    addEventListener("beforeunload", (event) => hasUnstored() && event.preventDefault());
    loaded = inTurn(() => read());
  }
  return loaded;
}

// `edit` runs more than once, so it must do the same each time.
export function change(id, edit) {
  if (!lessons.has(id)) lessons.set(id, blank(id));
  edit(lessons.get(id));
  unstored.push({ id, edit });
  const stored = inTurn(writeAll);
  watchers.forEach((watcher) => watcher());
  return stored;
}

export const set = (id, fields) => change(id, (lesson) => Object.assign(lesson, structuredClone(fields)));

export const setSlide = (id, slideId, fields) =>
  change(id, ({ views }) => Object.assign(views.find((each) => each.id === slideId) ?? {}, structuredClone(fields)));

// A new lesson with the title and slides of a lesson file.
export function create({ title, views }, id = newId()) {
  set(id, { title, views: views.map((slide) => ({ ...slide, id: newId() })), opened: Date.now() });
  return id;
}

// Put a slide before the one whose id is `before`, or last.
export function insert(id, slide, before) {
  return change(id, ({ views }) => {
    const place = views.findIndex((each) => each.id === before);
    views.splice(place < 0 ? views.length : place, 0, structuredClone(slide));
  });
}

export function move(id, slideId, by) {
  change(id, ({ views }) => {
    const shown = kept(views),
      from = shown.findIndex((each) => each.id === slideId);
    if (from < 0 || !shown[from + by]) return;
    const [i, j] = [views.indexOf(shown[from]), views.indexOf(shown[from + by])];
    [views[i], views[j]] = [views[j], views[i]];
  });
}

// A removed slide stays in its place, marked with the time, so that Undo only has to clear the mark.
export function remove(id, slideId) {
  setSlide(id, slideId, { removed: Date.now() });
  change(id, (lesson) => {
    const times = lesson.views.map((each) => each.removed ?? 0).sort((a, b) => b - a);
    lesson.views = lesson.views.filter((each) => !each.removed || each.removed > (times[UNDOS] ?? 0));
  });
}

// The editor's two boxes, either of which may be empty, as the file's [first, last].
function range([first, last] = []) {
  if (!first && !last) return undefined;
  const ends = [first || 1, last || -1];
  return ends[0] * ends[1] > 0 ? ends.sort((a, b) => a - b) : ends.sort((a, b) => b - a);
}

// The text of a lesson's file, as docs/files.md describes it.
export function asFile({ title, views }) {
  const slides = kept(views).map((slide) => {
    const whole = { ...slide, steps: range(slide.steps) };
    const filled = FIELDS.filter((name) => whole[name] && whole[name].length !== 0).map((name) => [name, whole[name]]);
    return { ...(slide.page ? {} : { title: "", text: "" }), ...Object.fromEntries(filled) };
  });
  return JSON.stringify({ format: "nlpviz-lesson", version: 2, title, views: slides }, null, 1);
}
