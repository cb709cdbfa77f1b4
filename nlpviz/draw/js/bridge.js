// The only script that knows of Streamlit: it hosts figures in the app, and keeps the address and the keys.

import { render, unmount } from "./figure.js";
import * as lecture from "./lecture.js";
import { startSearch } from "./search.js";
import { startTabs } from "./tabs.js";

const beside = (file) => new URL(file, import.meta.url).href;
const HOME = new URL("../../../", import.meta.url).pathname; // "/", or the base path under which the app is served
const attach = (tag, properties) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror })),
  );
const styled = attach("link", { rel: "stylesheet", href: beside("figure.css") });
let plotly;
const loadPlotly = () => (plotly ??= attach("script", { src: beside("../plotly.js") }).then(() => window.Plotly));

// Figures' own settings ("main.step") change with no word to the server, and join the address here.
let own = new Map(),
  session,
  jumps,
  left;
const queries = new Map(); // a page's path -> its settings, as the server last gave them
const subjects = new Map(); // a figure's key -> what each of its settings points into
const { pushState, replaceState } = history;

function writeAddress(address = location.href) {
  const url = new URL(address, location.href);
  [...url.searchParams.keys()].filter((key) => key.includes(".")).forEach((key) => url.searchParams.delete(key));
  own.forEach((value, key) => url.searchParams.set(key, value));
  replaceState.call(history, {}, "", url);
}

// Streamlit adds to the history at each change of a setting. Back should lead to the view before.
history.pushState = (state, title, address) => {
  if (new URL(address, location.href).pathname === location.pathname) return writeAddress(address);
  // The next page's settings may have been written before its path, over those that Back is to restore.
  if (queries.has(location.pathname)) writeAddress(`?${queries.get(location.pathname)}`);
  pushState.call(history, state, title, address);
};

function follow(address) {
  // A new session for this tab has never heard of the figures' settings, so they stay as they are.
  if (session && session !== address.session) {
    jumps = address.jumps;
    subjects.clear();
  }
  session = address.session;
  const [count, settings] = address.left;
  if (count > left) {
    const here = location.href;
    writeAddress(`?${new URLSearchParams(settings)}`);
    pushState.call(history, {}, "", here);
  }
  left = count;
  if (address.jumps === jumps) return;
  subjects.clear();
  if (jumps !== undefined) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  jumps = address.jumps;
  own = new Map(Object.entries(address.settings));
  writeAddress();
}

let writing;
function remember(key, value) {
  const text = value?.toString();
  if (text === own.get(key)) return;
  if (text === undefined) own.delete(key);
  else own.set(key, text);
  clearTimeout(writing); // browsers limit how often the address may change
  writing = setTimeout(() => {
    writeAddress();
    if (current?.data.reportPicks) act("pick"); // the view's Python is on screen, and must follow
  }, 120);
}

// A figure's own setting lasts as long as the input that it points into.
function dropOutdated(key, now) {
  const before = subjects.get(key) ?? now,
    subject = (all, name) => all[name] ?? all[""];
  subjects.set(key, now);
  for (const setting of [...own.keys()].filter((each) => each.startsWith(`${key}.`))) {
    const name = setting.slice(key.length + 1);
    if (before[""] && subject(before, name) !== subject(now, name)) remember(setting, null);
  }
}

function label(element, { models, stale }) {
  const line = element.nextSibling ?? element.parentElement.appendChild(document.createElement("p"));
  Object.assign(line, { className: "nlpviz-models", textContent: models, hidden: !models });
  element.toggleAttribute("data-outdated", Boolean(stale));
}

function isDark(element) {
  const paper = getComputedStyle(element.closest(".stApp") ?? document.body).backgroundColor;
  return Number(paper.match(/\d+/)[0]) < 128;
}

export function receive(component) {
  const [head, json] = new TextDecoder().decode(component.data).split("\n"),
    data = { ...JSON.parse(head), figure: json };
  return { figure, html, shell, editor, lessons }[data.part]({ ...component, data });
}

const inside = (parent) => parent.querySelector(":scope > div") ?? parent.appendChild(document.createElement("div"));

let editing;
const loadEditor = () =>
  (editing ??= attach("link", { rel: "stylesheet", href: beside("editor.css") }).then(() => import("./editor.js")));

function editor({ data, parentElement, setTriggerValue }) {
  const app = { ...data, act: APP.act, ask: (question) => setTriggerValue("event", question) };
  loadEditor().then(({ showEditor }) => showEditor(inside(parentElement), app));
}

function lessons({ parentElement }) {
  loadEditor().then(({ showList }) => showList(inside(parentElement)));
}

function html({ data, parentElement }) {
  const element = inside(parentElement);
  if (element.markup !== data.markup) element.innerHTML = element.markup = data.markup;
}

function figure({ data, parentElement, setTriggerValue }) {
  follow(data.address);
  const element = inside(parentElement);
  element.send = (event) => {
    if (!data.picks) return;
    lecture.picked(element);
    setTriggerValue("event", event);
  };
  element.toggleAttribute("data-alone", Boolean(data.cue.alone));
  dropOutdated(data.key, data.subjects);
  label(element, data);
  element.redraw = async () => {
    const dark = isDark(element),
      cue = { ...data.cue, visit: `${data.address.jumps} ${data.cue.steps}` },
      state = `${dark} ${jumps} ${JSON.stringify(cue)} ${Object.values(data.subjects)} ${data.credit}`;
    if (element.dataset.busy || (element.state === state && element.json === data.figure)) return;
    Object.assign(element, { state, cue, json: data.figure });
    element.dataset.busy = 1;
    try {
      await styled;
      await render(element, JSON.parse(data.figure), {
        dark,
        name: data.name,
        models: data.credit,
        pdf: (svg) => fetch(beside("../../pdf"), { method: "POST", body: svg }),
        plotly: loadPlotly,
        load: (name) => import(beside(`${name}.js`)),
        pick: (event) => element.send(event),
        subject: () => subjects.get(data.key)?.[""],
        cue: () => element.cue,
        recall: (name) => own.get(`${data.key}.${name}`),
        remember: (name, value) => remember(`${data.key}.${name}`, value),
      });
      lecture.drawn(element, data.key);
    } finally {
      delete element.dataset.busy;
      // Of the figures that came meanwhile, only the newest is drawn, so a slow machine never falls behind.
      if (element.isConnected) element.redraw();
    }
  };
  element.redraw();
  return () => element.firstChild && unmount(element.firstChild);
}

let current, rehearsal, path;
const act = (action, page, value) =>
  current.setTriggerValue("event", { action, page, value, settings: Object.fromEntries(own) });

export const runAgain = () => current && act("run");

// What lecture.js needs to know of the app.
const APP = {
  act: (action, value) => act(action, null, value),
  page: () => document.querySelector(".st-key-page"),
  settings: () => document.querySelector(".st-key-settings"),
  scroller: () => document.querySelector("[data-testid=stMain]"),
  openSidebar: () => document.querySelector("[data-testid=stExpandSidebarButton]")?.click(),
  parts: ".nlpviz-figure, .nlpviz-slide, .nlpviz-metrics, .nlpviz-table, .katex-display, [data-testid=stDataFrame]",
};

function refocus(selector) {
  new MutationObserver((_, observer) => {
    document.querySelector(selector)?.focus();
    observer.disconnect();
  }).observe(document.querySelector(".st-key-footer"), { childList: true, subtree: true });
}

async function copy(button) {
  const code = button.closest("[class*=st-key-section-]").querySelector("pre code").cloneNode(true);
  for (const number of code.querySelectorAll(".linenumber")) number.remove();
  if (navigator.clipboard) await navigator.clipboard.writeText(code.textContent);
  else getSelection().selectAllChildren(button.closest("[class*=st-key-section-]").querySelector("pre"));
  button.textContent = navigator.clipboard ? "Copied" : "Now press Ctrl-C"; // plain HTTP has no clipboard
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

function listen(app) {
  startTabs();
  startSearch(async () => (await fetch(beside("../../search.json"))).json());
  // Back or Forward within a page. Streamlit would run the old view first, and write its address back.
  // Between pages, the server reads the address by itself.
  const revisit = (event) => {
    if (location.pathname !== path) return;
    event.stopImmediatePropagation();
    act("visit", null, Object.fromEntries(new URLSearchParams(location.search)));
  };
  addEventListener("popstate", revisit, { capture: true });
  document.addEventListener("click", (event) => {
    // Streamlit makes a model's file with no run of the page, which must then learn that the model is saved.
    if (event.target.closest("[class*=-safetensors]")) setTimeout(act, 1500, "saved");
    const { action, page, value } = event.target.closest("[data-action]")?.dataset ?? {};
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (action === "copy") return copy(event.target);
    // A section's button is drawn anew, and a keyboard's user should still be on it.
    if (action === "section" && !event.detail) refocus(`[data-action=section][data-value=${value}]`);
    else if (action !== "tab") event.target.closest("[data-action]").blur();
    if (!lecture.handles(action, event)) act(action, page, value);
  });
  new MutationObserver(() => {
    document.documentElement.dataset.theme = isDark(app) ? "dark" : "light";
    document.querySelectorAll(".nlpviz-figure").forEach((element) => element.redraw?.());
  }).observe(app, { attributeFilter: ["class"] });
}

function shell(component) {
  const { address } = component.data,
    app = component.parentElement.closest(".stApp");
  if (!current) listen(app);
  current = component;
  const [page, query] = component.data.page;
  path = HOME + page;
  queries.set(path, query);
  follow(address);
  document.documentElement.dataset.theme = isDark(app) ? "dark" : "light";
  lecture.update(component.data.lecture, APP);
  if (location.pathname === HOME && !rehearsal) rehearsal = setTimeout(rehearse, 1000, component.data.scripts);
}

// While someone reads the gallery, there is time to load what the pages need. A first chart takes several
// times as long as later ones, so one is drawn out of sight.
async function rehearse(scripts) {
  const [Plotly] = await Promise.all([
    loadPlotly(),
    document.fonts.load('1em "Source Code Pro"'),
    ...scripts.map((address) => import(HOME + address)),
  ]);
  if (location.pathname !== HOME) return;
  const stage = document.body.appendChild(document.createElement("div"));
  stage.style.cssText = "position:fixed;left:-999px;top:0;width:600px";
  const xy = { x: [0, 1], y: [0, 1] },
    axis = () => ({ automargin: true, title: { text: "a" } });
  await Plotly.react(
    stage,
    [
      { type: "heatmap", z: [[0, 1]] },
      { type: "bar", ...xy },
      { mode: "lines+markers+text", text: "a", ...xy },
    ],
    { xaxis: axis(), yaxis: axis(), shapes: [{ type: "rect" }], annotations: [{ text: "a" }] },
  );
  Plotly.purge(stage);
  stage.remove();
}
