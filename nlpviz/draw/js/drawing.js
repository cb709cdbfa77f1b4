// A hand-drawn SVG whose marks report clicks, light up together and come and go with a stepper.

const SMALLEST = 0.72; // text is not shrunk below this; the drawing scrolls instead
const LARGEST = 1.6; // a panel that a lesson shows alone grows by up to this, until it is `TALL`
const TALL = 420;
const MARGIN = 24; // pixels kept in view round the current step

export function render(element, data, host) {
  let timed = [];
  element.classList.add("nlpviz-drawing");

  function update({ width, height, body, centre }) {
    const focused = element.contains(document.activeElement) ? document.activeElement.dataset.pick : undefined;
    const growth = host.cue().panel ? Math.max(1, Math.min(LARGEST, TALL / height)) : 1;
    // svg.py has escaped all text in the body.
    element.innerHTML = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" fill="var(--ink)"
      text-anchor="middle" style="max-width:${width * growth}px;min-width:${width * SMALLEST}px">${body}</svg>`;
    timed = [...element.querySelectorAll("[data-from]")].map((mark) => [
      mark,
      Number(mark.dataset.from),
      Number(mark.dataset.until ?? Infinity),
    ]);
    const picks = [...element.querySelectorAll("[data-pick]")];
    const again = picks.find((mark) => mark.dataset.pick === focused);
    element.tabIndex = 0;
    picks.forEach((mark) => {
      mark.setAttribute("role", "button");
      mark.setAttribute("tabindex", -1);
    });
    picks
      .filter((mark) => !mark.textContent.trim())
      .forEach((mark) => mark.setAttribute("aria-label", mark.dataset.pick));
    again?.focus({ preventScroll: true });
    if (Number.isFinite(centre)) element.scrollLeft = (centre / width) * element.scrollWidth - element.clientWidth / 2;
  }

  const pick = (mark) => mark && host.pick({ value: JSON.parse(mark.dataset.pick) });
  element.onclick = ({ target }) => pick(target.closest("[data-pick]"));
  // The drawing is one tab stop. Inside it, the up and down arrows move between marks and Enter picks one.
  element.onkeydown = (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const picks = [...element.querySelectorAll("[data-pick]")].filter((mark) => !mark.closest("[display=none]"));
    if (move && picks.length) picks.at((picks.indexOf(event.target) + move) % picks.length).focus();
    else if (event.key === "Enter") pick(event.target.closest("[data-pick]"));
    else return;
    event.preventDefault();
  };

  function light({ target, type }) {
    const names = (type === "pointerleave" ? null : target.closest("[data-link]"))?.dataset.link.split(" ") ?? [];
    for (const mark of element.closest(".nlpviz-figure").querySelectorAll("[data-link]")) {
      const lit = mark.dataset.link.split(" ").some((name) => names.includes(name));
      mark.classList.toggle("nlpviz-dim", names.length > 0 && !lit);
    }
  }
  element.onpointerover = element.onpointerleave = light;
  element.addEventListener("focusin", light);

  // Scroll the drawing, and never the page, until the newest marks are in view.
  function follow(index) {
    if (element.scrollWidth <= element.clientWidth && element.scrollHeight <= element.clientHeight) return;
    const shown = timed.filter(([, from, until]) => from <= index && index < until);
    const newest = shown.reduce((most, [, from]) => Math.max(most, from), -1);
    const boxes = shown.filter(([, from]) => from === newest).map(([mark]) => mark.getBoundingClientRect());
    if (!boxes.length) return;
    const frame = element.getBoundingClientRect(),
      scale = frame.width / element.offsetWidth; // presenter mode enlarges the page
    function distance(start, end) {
      const before = Math.min(...boxes.map((box) => box[start])) - frame[start] - MARGIN;
      const after = Math.max(...boxes.map((box) => box[end])) - frame[end] + MARGIN;
      return (after > 0 ? after : before < 0 ? Math.max(before, after) : 0) / scale;
    }
    element.scrollBy(distance("left", "right"), distance("top", "bottom"));
  }

  update(data);
  return {
    update,
    step(index) {
      for (const [mark, from, until] of timed) {
        if (from <= index && index < until) mark.removeAttribute("display");
        else if (!mark.hasAttribute("display")) mark.setAttribute("display", "none");
      }
      follow(index);
    },
    destroy() {
      element.classList.remove("nlpviz-drawing");
      element.removeAttribute("tabindex");
      element.removeEventListener("focusin", light);
      element.onclick = element.onkeydown = element.onpointerover = element.onpointerleave = null;
    },
  };
}
