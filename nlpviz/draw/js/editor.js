// The Lessons page: the list of lessons, and the editor of the open one. Each keystroke goes to shelf.js.
//
// The app gives `offered` (ready lessons' names and titles), `pages` and `tabs` (their titles) and `limits`. It answers
// `ask({lesson, texts})` with new data whose `answer` holds that ready lesson, and those texts as HTML.

import { card, fill } from "./editor_card.js";
import { hand } from "./save.js";
import * as shelf from "./shelf.js";

const MARKUP = /[$*_`\\#[|>]|^\s*([-+]|\d+[.)]) /m; // a text with none of this needs no preview
const FRAME = `<div class="nlpviz-row">
    <input type="text" name="title" aria-label="Lesson's title" placeholder="Title" dir="auto">
    <button data-do="present" class="nlpviz-primary">Present</button><button data-do="save">Save</button>
    <button data-do="export">Save as HTML</button><button data-do="copy"></button><button data-do="delete">Delete</button>
  </div>
  <p class="nlpviz-note" role="status"></p><p class="nlpviz-error" role="alert" hidden></p>
  <div class="nlpviz-cards"></div>
  <div class="nlpviz-row"><button data-do="append">Add a text slide</button></div>`;

const ready = new Map(); // name -> a ready lesson, which cannot be edited
const previews = new Map(); // Markdown -> HTML
let app, root, list;
let chosen; // the id or name of the open lesson; with none, it is the one opened last
let draft; // the id that a first lesson will get
let mistake = "";
let asking;
let isLeaving = false; // for a slide. A question now would make the app run this page again.

const isReady = () => app.offered.some(({ name }) => name === chosen);
const isOnItsWay = () => isReady() && !ready.has(chosen);

function opened() {
  if (isReady()) return ready.get(chosen) ?? { id: chosen, title: "", views: [] };
  const own = shelf.get(chosen);
  if (own && !own.removed) return own;
  if (!draft || shelf.get(draft)) draft = shelf.newId();
  return shelf.latest() ?? shelf.blank(draft);
}

function choose(id) {
  [chosen, mistake, isLeaving] = [id, "", false];
  if (shelf.get(id)) shelf.set(id, { opened: Date.now(), removed: 0 });
  draw();
}

function button(text, onclick, className = "") {
  return Object.assign(document.createElement("button"), { textContent: text, onclick, className, dir: "auto" });
}

function drawList() {
  const groups = new Map([["Your lessons", shelf.kept(shelf.all()).map(({ id, title }) => ({ name: id, title }))]]);
  for (const each of app.offered) groups.set(each.group, [...(groups.get(each.group) ?? []), each]);
  const deleted = shelf.lastRemoved(shelf.all()),
    open = opened().id;
  const state = JSON.stringify([[...groups], deleted?.id, open]);
  if (list.state === state) return;
  list.state = state;
  const focused = [...list.children].indexOf(document.activeElement);
  const start = ({ detail }) => detail < 2 && choose(shelf.create({ title: "Another lesson", views: [] }));
  list.replaceChildren(button("New lesson", start, "nlpviz-outlined"));
  if (deleted) list.append(button(`Undo: bring back “${deleted.title}”`, () => choose(deleted.id), "nlpviz-outlined"));
  for (const [group, lessons] of groups) {
    if (lessons.length) list.append(Object.assign(document.createElement("h2"), { textContent: group }));
    for (const { name, title } of lessons) {
      const entry = list.appendChild(button(title || "Untitled", () => choose(name)));
      entry.setAttribute("aria-current", name === open);
    }
  }
  list.children[focused]?.focus();
}

// Cards are kept from one drawing to the next, so that the caret stays where it is.
function drawCards(lesson) {
  const cards = root.querySelector(".nlpviz-cards"),
    before = new Map([...cards.children].map((each) => [each.dataset.id, each]));
  const slides = shelf.kept(lesson.views),
    undoable = shelf.lastRemoved(lesson.views);
  const shown = lesson.views.filter((slide) => !slide.removed || slide === undoable);
  for (const [id, each] of before) if (!shown.some((slide) => slide.id === id)) each.remove();
  const focused = document.activeElement;
  shown.forEach((slide, i) => {
    const element = before.get(slide.id) ?? card(slide),
      text = slide.caption ?? slide.text ?? "";
    if (cards.children[i] !== element) cards.insertBefore(element, cards.children[i] ?? null);
    fill(element, slide, {
      number: slides.indexOf(slide) + 1,
      count: slides.length,
      pages: app.pages,
      tabs: app.tabs,
      locked: isReady(),
      preview: MARKUP.test(text) ? previews.get(text) : "",
    });
  });
  if (cards.contains(focused) && focused !== document.activeElement) focused.focus();
}

function status(lesson) {
  if (isOnItsWay()) return "Waiting for the app to send this lesson…";
  if (isReady()) return "This is a ready lesson. Present it as it is, or copy it to change it.";
  if (!shelf.kept(lesson.views).length)
    return "This lesson has no views yet. The sidebar has a ready one for each chapter.";
  if (shelf.trouble()) return "";
  return shelf.hasUnstored() ? "Keeping…" : "Kept in this browser. Save gives a file, for a backup or another machine.";
}

function draw() {
  if (!root?.isConnected) return;
  const lesson = opened(),
    part = (selector) => root.querySelector(selector);
  const title = part("[name=title]");
  if (title.value !== lesson.title) title.value = lesson.title;
  title.readOnly = isReady();
  for (const name of ["present", "export"]) part(`[data-do=${name}]`).disabled = !shelf.kept(lesson.views).length;
  for (const name of ["save", "copy"]) part(`[data-do=${name}]`).disabled = isOnItsWay();
  part("[data-do=copy]").textContent = isReady() ? "Copy to my lessons" : "Duplicate";
  part("[data-do=delete]").hidden = !shelf.get(lesson.id);
  part("[data-do=append]").hidden = isReady();
  part("[role=status]").textContent = status(lesson);
  const problem = mistake || shelf.trouble();
  Object.assign(part("[role=alert]"), { textContent: problem, hidden: !problem });
  drawCards(lesson);
  if (list) drawList();
  askForMissing(lesson);
}

function askForMissing(lesson) {
  const texts = shelf
    .kept(lesson.views)
    .map((slide) => slide.caption ?? slide.text ?? "")
    .filter((text) => MARKUP.test(text) && !previews.has(text));
  const wanted = isOnItsWay() ? chosen : null;
  clearTimeout(asking);
  const question = { lesson: wanted, texts, received: app.uploaded?.id };
  if (wanted || texts.length || app.uploaded)
    asking = setTimeout(() => root.isConnected && !isLeaving && app.ask(question), wanted ? 0 : 350);
}

// A chosen picture as a data address within the limits. Drawing it anew also drops a photo's location and date.
async function embedded(file) {
  const image = await createImageBitmap(file),
    scale = Math.min(1, 1920 / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height }),
    pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  const exact = canvas.toDataURL("image/png");
  if (exact.length < 500_000) return exact;
  const photos = [0.9, 0.6, 0.3].map((quality) => canvas.toDataURL("image/jpeg", quality));
  return photos.find((photo) => photo.length * 0.75 < app.limits.picture);
}

async function addPicture(lesson, slideId, file) {
  const picture = await embedded(file).catch(() => null);
  if (!picture) mistake = `${file.name} is not a picture that this browser can read. Use a PNG, JPEG or WebP.`;
  else if (shelf.asFile(lesson).length + picture.length > 0.95 * app.limits.lesson)
    mistake = `With ${file.name}, the lesson would pass its limit of ${app.limits.lesson / 1e6} MB.`;
  else shelf.setSlide(lesson.id, slideId, { picture });
  draw();
  if (mistake) root.querySelector("[role=alert]").scrollIntoView({ block: "center" });
}

function edit({ target }) {
  const lesson = opened(),
    element = target.closest("[data-id]");
  [chosen, mistake, isLeaving] = [lesson.id, "", false];
  if (!element) return shelf.set(lesson.id, { title: target.value });
  if (target.name === "picture") {
    if (target.files[0]) addPicture(lesson, element.dataset.id, target.files[0]);
    target.value = "";
    return;
  }
  const steps = [...element.querySelectorAll("[name=steps]")].map((box) => Math.trunc(box.valueAsNumber) || null);
  shelf.setSlide(lesson.id, element.dataset.id, { [target.name]: target.name === "steps" ? steps : target.value });
}

function press({ target, detail }) {
  const action = target.closest("[data-do]")?.dataset.do;
  // The second click of a double click would hit whatever has moved under the pointer.
  if (!action || (detail > 1 && !["up", "down"].includes(action))) return;
  const lesson = opened(),
    { id } = lesson,
    element = target.closest("[data-id]"),
    slideId = element?.dataset.id;
  function play(how, index) {
    isLeaving = true;
    app.act(how, { name: id, file: isReady() ? null : shelf.asFile(lesson), index });
  }
  function addText() {
    const slide = { id: shelf.newId(), title: "", text: "" };
    shelf.insert(id, slide, slideId);
    root.querySelector(`[data-id="${slide.id}"] [name=title]`).focus();
  }
  const actions = {
    present: () => play("present-lesson", 0),
    show: () =>
      play(
        "show-lesson",
        shelf.kept(lesson.views).findIndex((slide) => slide.id === slideId),
      ),
    export: () => play("export-lesson", 0),
    save: () => hand(new Blob([shelf.asFile(lesson)], { type: "application/json" }), "lesson.json"),
    copy: () => choose(shelf.create({ title: `${lesson.title} (copy)`, views: shelf.kept(lesson.views) })),
    delete: () => shelf.set(id, { removed: Date.now() }),
    append: addText,
    insert: addText,
    up: () => shelf.move(id, slideId, -1),
    down: () => shelf.move(id, slideId, 1),
    remove() {
      shelf.remove(id, slideId);
      element.querySelector("[data-do=undo]").focus();
    },
    undo: () => shelf.setSlide(id, slideId, { removed: 0 }),
    picture: () => element.querySelector("[name=picture]").click(),
    unpicture: () => shelf.setSlide(id, slideId, { picture: "" }),
  };
  [chosen, mistake] = [id, ""];
  actions[action]();
}

export async function showEditor(element, given) {
  await shelf.load();
  shelf.watch(draw);
  app = given;
  if (root !== element) {
    root = Object.assign(element, { className: "nlpviz-editor", innerHTML: FRAME, oninput: edit, onclick: press });
    isLeaving = false;
    if (!isReady()) chosen = undefined; // "Add to lesson" may have added to one that another tab opened
  }
  const { lesson, html } = app.answer;
  if (lesson) ready.set(lesson.id, lesson);
  for (const [text, markup] of html) previews.set(text, markup);
  if (app.uploaded && !shelf.get(app.uploaded.id)) chosen = shelf.create(app.uploaded, app.uploaded.id);
  draw();
}

export function showList(element) {
  list = Object.assign(element, { className: "nlpviz-shelf" });
  draw();
}
