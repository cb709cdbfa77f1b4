// A drawing with sliders in it, which answers a drag at once and does no arithmetic.
//
// `parts` names what can change, as "name.attribute" or "name.text" of the mark with data-live="name".
// A mark with data-slider="name" is that slider's grip. A slider has a frame for each of its `stops`: the
// values of all the parts, joined by "|". Letting go picks [name, stop], and the page answers with new frames.

const END = 10; // of a grip, beyond its track, in the drawing's pixels
const MOVES = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -5, PageUp: 5 };

export async function render(element, first, host) {
  const stage = element.appendChild(document.createElement("div"));
  let data, parts;
  let held = null; // {name, value}, from the first move of a slider until it is let go
  const grip = (name) => stage.querySelector(`[data-slider="${name}"]`);
  const nearest = (stops, value) =>
    stops.reduce((best, stop, i) => (Math.abs(stop - value) < Math.abs(stops[best] - value) ? i : best), 0);

  function move(name, index) {
    const { stops, frames } = data.sliders[name];
    const stop = Math.min(Math.max(index, 0), stops.length - 1);
    frames[stop].split("|").forEach((value, i) => {
      const [mark, attribute] = parts[i];
      if (attribute === "text") mark.textContent = value;
      else mark.setAttribute(attribute, value);
    });
    grip(name).setAttribute("aria-valuenow", stops[stop]);
    held = { name, value: stops[stop] };
  }

  function drag(name, { clientX }) {
    const box = grip(name).getBoundingClientRect();
    const end = (END * box.width) / grip(name).width.baseVal.value;
    const share = (clientX - box.left - end) / (box.width - 2 * end);
    move(name, Math.round(share * (data.sliders[name].stops.length - 1)));
  }

  function letGo() {
    if (held) host.pick({ value: [held.name, held.value] });
    held = null;
  }

  element.onpointerdown = (event) => {
    const name = event.target.dataset.slider;
    if (name === undefined || event.button) return;
    element.setPointerCapture(event.pointerId);
    drag(name, event);
  };
  element.onpointermove = (event) => held && element.hasPointerCapture(event.pointerId) && drag(held.name, event);
  element.onpointerup = element.onpointercancel = element.onkeyup = letGo;
  function key(event) {
    const name = event.target.dataset.slider;
    if (name === undefined || !MOVES[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    const now = Number(event.target.getAttribute("aria-valuenow"));
    move(name, nearest(data.sliders[name].stops, now) + MOVES[event.key]);
  }
  element.addEventListener("keydown", key, true); // before the drawing's own keys

  async function update(next) {
    const focused = stage.contains(document.activeElement) ? document.activeElement.dataset.slider : undefined;
    await host.mount(stage, next.drawing);
    data = next;
    parts = data.parts
      .map((part) => part.split("."))
      .map(([name, attribute]) => [stage.querySelector(`[data-live="${name}"]`), attribute]);
    for (const [name, { label, now, stops }] of Object.entries(data.sliders)) {
      const range = { "aria-valuenow": now, "aria-valuemin": stops[0], "aria-valuemax": stops.at(-1) };
      for (const pair of Object.entries({ role: "slider", tabindex: 0, "aria-label": label, ...range }))
        grip(name).setAttribute(...pair);
      Object.assign(grip(name).style, { cursor: "ew-resize", touchAction: "none" });
      // After a drag the arrow keys should still turn a lesson's page, so the pointer gives no focus.
      grip(name).onmousedown = (event) => event.preventDefault();
    }
    grip(focused)?.focus({ preventScroll: true });
    if (held && grip(held.name)) move(held.name, nearest(data.sliders[held.name].stops, held.value));
    else held = null;
  }

  await update(first);
  return {
    update,
    destroy() {
      element.removeEventListener("keydown", key, true);
      element.onpointerdown = element.onpointermove = element.onpointerup = null;
      element.onpointercancel = element.onkeyup = null;
    },
  };
}
