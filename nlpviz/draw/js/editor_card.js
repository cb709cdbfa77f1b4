// One slide in the editor of lessons. editor.js handles the card's events, by `name` and `data-do`.

const OF_A_VIEW = `<label>Steps <input type="number" name="steps" placeholder="first"></label>
  <label>to <input type="number" name="steps" placeholder="last"></label>
  <label>Show <select name="panel"></select></label><span data-part="needs"></span>`;
const OF_A_TEXT = `<img alt="The slide's picture"><input type="file" name="picture" accept="image/*" hidden>
  <button data-do="picture">Choose a picture</button><button data-do="unpicture">No picture</button>`;
// A view that came in a file has not told the editor of its parts.
const ANY_PANELS = [1, 2, 3, 4].map((n) => [`${n}`, `Panel ${n}`]);

export function card(slide) {
  const element = Object.assign(document.createElement("section"), { className: "nlpviz-card" });
  const [name, hint] = slide.page ? ["caption", "Caption"] : ["text", "Text"];
  element.dataset.id = slide.id;
  element.innerHTML = `<div class="nlpviz-row" data-part="undo"><span></span><button data-do="undo">Undo</button></div>
    <div class="nlpviz-row">
      <button data-do="show" title="Go to this slide"></button><input type="text" name="title" dir="auto">
      <button data-do="up">Up</button><button data-do="down">Down</button>
      <button data-do="insert" title="Add a text slide before this one">Text before</button>
      <button data-do="remove">Remove</button>
    </div>
    <div class="nlpviz-row nlpviz-words">
      <textarea name="${name}" rows="${slide.page ? 1 : 4}" dir="auto" maxlength="10000"
        placeholder="${hint}, with **Markdown** and $maths$"></textarea>
      <div class="nlpviz-prose" data-part="preview"></div>
    </div>
    <div class="nlpviz-row nlpviz-options">${slide.page ? OF_A_VIEW : OF_A_TEXT}</div>`;
  return element;
}

function show(box, value, label) {
  if (box.value !== `${value ?? ""}`) box.value = value ?? "";
  box.setAttribute("aria-label", label);
}

// `preview` is the text as HTML, which the app has made safe. While it is undefined, the last one stays.
export function fill(element, slide, { number, count, pages, tabs, locked, preview }) {
  const part = (selector) => element.querySelector(selector);
  const tab = tabs[slide.page]?.[slide.settings.view] ?? slide.settings?.view;
  const kind = slide.page ? [pages[slide.page], tab].filter(Boolean).join(" · ") : "Text";
  element.toggleAttribute("data-removed", Boolean(slide.removed));
  element.toggleAttribute("data-locked", locked);
  part("[data-part=undo] span").textContent = `Removed “${slide.title || kind}”.`;
  part("[data-do=show]").textContent = `${number} · ${kind}`;
  part("[data-do=up]").disabled = number === 1;
  part("[data-do=down]").disabled = number === count;
  part("[name=title]").placeholder = slide.page ? `Title: ${pages[slide.page]}` : "Title";
  show(part("[name=title]"), slide.title, `Title ${number}`);
  show(part("textarea"), slide.caption ?? slide.text, `${slide.page ? "Caption" : "Text"} ${number}`);
  for (const box of element.querySelectorAll("input, textarea")) box.readOnly = locked;
  if (preview !== undefined && preview !== element.preview) part("[data-part=preview]").innerHTML = preview;
  element.preview = preview;
  if (slide.page) return fillView(element, slide, number);
  if (slide.picture && part("img").src !== slide.picture) part("img").src = slide.picture;
  part("img").hidden = part("[data-do=unpicture]").hidden = !slide.picture;
}

function fillView(element, { steps, panel, needs, parts }, number) {
  const [first, last] = element.querySelectorAll("[name=steps]"),
    select = element.querySelector("select");
  show(first, steps?.[0], `First step ${number}`);
  show(last, steps?.[1], `Last step ${number}`);
  if (parts?.steps) [first.placeholder, last.placeholder] = [1, parts.steps];
  first.parentElement.hidden = last.parentElement.hidden = parts?.steps === 0;

  const options = new Map([["", "All of the view"], ...(parts?.panels ?? ANY_PANELS)]);
  if (panel && !options.has(panel)) options.set(panel, panel);
  if (select.length !== options.size)
    select.replaceChildren(...[...options].map(([value, label]) => new Option(label, value)));
  show(select, panel, `Panel ${number}`);
  select.parentElement.hidden = options.size === 1;
  element.querySelector("[data-part=needs]").textContent = needs?.length ? `Needs ${needs.join(" and ")}.` : "";
}
