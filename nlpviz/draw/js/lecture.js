// The browser's side of presenter mode, lessons and tours: the keys, the controls that open for a question,
// and the traffic between the app and the visitor's own lessons.
//
// `app` comes from bridge.js: act(action, value) tells the server, and the rest finds the parts of the page.

import { isFreeKey, TURNS } from "./figure.js";
import { enlarge } from "./legible.js";
import { notify, watchModels } from "./notices.js";
import { hand } from "./save.js";
import * as shelf from "./shelf.js";
import { stage } from "./stage.js";

const TEXT_BOXES = "input[type=text]:not([role=combobox], :disabled), textarea:not(:disabled)";
const SMALLEST = 0.75; // a tour shrinks a tall figure by up to this, so that its end is on screen
const root = document.documentElement;
const done = new Set(); // the files that were saved, and the views that were added
let app, data, screen, visit, asked, refocus;

// "page" opens the page's own controls, "all" the sidebar's too, and nothing closes both.
function openControls(which) {
  if (which) root.dataset.controls = which;
  else if (root.dataset.controls) {
    document.activeElement.blur();
    delete root.dataset.controls;
  }
  if (which === "all") app.openSidebar();
}

function type() {
  const find = (place) => [...place.querySelectorAll(TEXT_BOXES)].find((box) => box.offsetWidth);
  openControls("page");
  if (!find(app.page())) openControls("all");
  const box = find(app.page()) ?? find(app.settings());
  app.scroller().scrollTo(0, 0);
  box?.focus();
  box?.select();
}

const toggleSettings = () => openControls(root.dataset.controls === "all" ? null : "all");

function onKey(event) {
  const move = TURNS[event.key];
  if (event.key === "Escape" && root.dataset.controls) return openControls(null);
  // The question is typed, and the clicker should work again.
  if (event.key === "Enter" && data.presenting && event.target.matches(`input:is(${TEXT_BOXES})`))
    return setTimeout(() => event.target.blur());
  if (!isFreeKey(event) || event.shiftKey) return;
  const shortcut = data.presenting && { Escape: () => app.act("leave"), t: type, s: toggleSettings }[event.key];
  if (shortcut) shortcut();
  else if (!move || !(screen || data.turns)) return;
  else if (!screen?.scroll(move) && data.turns) app.act(move > 0 ? "next" : "back");
  event.preventDefault();
}

async function add() {
  await shelf.load();
  const { title, views } = shelf.latest() ?? shelf.blank();
  app.act("add", { title, count: shelf.kept(views).length });
}

// Whether a click on an element with this `data-action` is dealt with here.
export function handles(action, { detail }) {
  const local = { add, settings: toggleSettings, type: () => (root.dataset.controls ? openControls(null) : type()) };
  if (!detail && ["tour", "next", "back"].includes(action)) refocus = action === "back" ? "back" : "next";
  local[action]?.();
  return action in local;
}

export const picked = (figure) => screen?.picked(figure);

// Outside a lesson, a link with a pick opens on its working. In a lesson, the next key leads there.
export function drawn(figure, key) {
  if (key === "working" && !data?.turns) screen?.show(figure);
  fitTour();
}

function fitTour() {
  const figure = [...(app?.page()?.querySelectorAll(".nlpviz-figure") ?? [])].find((each) => each.offsetHeight);
  if (!figure) return;
  const room = innerHeight - figure.getBoundingClientRect().top - app.scroller().scrollTop - 6;
  const scale = data.touring && !data.presenting ? Math.max(SMALLEST, room / figure.offsetHeight) : 1;
  figure.style.cssText =
    scale < 1
      ? `transform:scale(${scale});transform-origin:top;margin-bottom:${(scale - 1) * figure.offsetHeight}px`
      : "";
}

// The page may come later than the shell's data, and Streamlit builds it anew for another page.
function setStage() {
  const page = data.presenting ? app.page() : null;
  if (screen?.page !== page) {
    screen?.close();
    screen = page && stage(page, { scroller: app.scroller(), parts: app.parts, enlarge });
  }
  if (data.touring) fitTour();
  // A tour's buttons are drawn anew at each step, and a keyboard's user should still be on them.
  if (refocus && document.activeElement === document.body) {
    const buttons = [`[data-action=${refocus}]:enabled`, "[data-action=next]", "[data-action=leave]"];
    buttons
      .map((each) => document.querySelector(`.nlpviz-tour ${each}`))
      .find(Boolean)
      ?.focus();
  }
}

async function keepAdded(slide) {
  await shelf.load();
  const id = shelf.latest()?.id ?? shelf.create(shelf.blank());
  await shelf.insert(id, slide);
  if (shelf.trouble()) notify(shelf.trouble());
}

async function send(name) {
  await shelf.load();
  const lesson = shelf.get(name);
  app.act("lesson", { name, file: lesson && !lesson.removed ? shelf.asFile(lesson) : null });
}

const isNew = (name) => !done.has(name) && done.add(name);

export function update(given, from) {
  if (!app) {
    document.addEventListener("keydown", onKey);
    document.addEventListener("pointerdown", () => (refocus = null));
    addEventListener("resize", fitTour);
    new MutationObserver(() => (data.presenting || data.touring) && setStage()).observe(document.body, {
      childList: true,
      subtree: true,
    });
  }
  [data, app] = [given, from];
  root.toggleAttribute("data-presenting", data.presenting);
  if (!data.presenting || data.place !== visit) openControls(null);
  if (data.place !== visit) screen?.reset();
  visit = data.place;
  setStage();
  fitTour();
  watchModels(data.models);

  const { file, added, wanted } = data;
  if (file && isNew(file[0])) hand(new Blob([file[2]], { type: "text/html" }), file[1]);
  if (added && isNew(added.id)) keepAdded(added);
  if (wanted && wanted !== asked) send(wanted);
  asked = wanted;
}
