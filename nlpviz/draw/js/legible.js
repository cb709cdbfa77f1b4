// Text that can be read from the back of a room: a figure's small labels grow, as far as they have room.
//
// Labels of one style grow together. If that makes one of them touch another, or leave the figure, they all grow less.

const SHARES = [1, 0.75, 0.5, 0.25, 0]; // of the growth that is wanted
const MOST = 2500; // labels; with more than this, none has room

function measure(label) {
  const { left, right, top, bottom } = label.text.getBoundingClientRect(),
    spare = Math.min(0.18 * (bottom - top), 0.3 * label.pixels); // a line's box is taller than its letters
  return { label, left, right, top: top + spare, bottom: bottom - spare };
}

// The pairs of labels that overlap, and the labels that stick out of the frame, each under a key of its own.
// Labels may overlap by `slack` pixels.
function clashes(labels, frame, slack = 0) {
  const boxes = labels.map(measure).sort((a, b) => a.left - b.left),
    found = new Map();
  for (const [i, a] of boxes.entries()) {
    const outside = Math.max(frame.left - a.left, a.right - frame.right, frame.top - a.top, a.bottom - frame.bottom);
    if (outside > 2) found.set(`${a.label.index}`, [a.label]);
    for (let j = i + 1; j < boxes.length && boxes[j].left < a.right - slack; j++) {
      const b = boxes[j];
      if (a.top < b.bottom && b.top < a.bottom)
        found.set(`${[a.label.index, b.label.index].sort()}`, [a.label, b.label]);
    }
  }
  return found;
}

function describe(text, index, zoom) {
  const { fontSize, fontFamily, fill, textAnchor, visibility } = getComputedStyle(text),
    { a, b } = text.getCTM();
  const size = parseFloat(fontSize),
    style = [size, fontFamily, fill, textAnchor, b === 0, text.parentElement.getAttribute("class")].join();
  return { text, index, size, style, pixels: size * Math.hypot(a, b) * zoom, hidden: visibility === "hidden" };
}

// Make a figure's text `least` pixels high on the screen. With 0, give it its own sizes back.
export function enlarge(figure, least) {
  for (const text of figure.querySelectorAll("[data-enlarged]")) text.removeAttribute("data-enlarged");
  const texts = [...figure.querySelectorAll("svg text")];
  if (!least || !figure.offsetWidth || texts.length > MOST) return;
  const frame = figure.getBoundingClientRect();
  const labels = texts
    .filter((text) => text.textContent.trim() && text.getBoundingClientRect().width)
    .map((text, index) => describe(text, index, frame.width / figure.offsetWidth))
    .filter((label) => !label.hidden);
  const small = new Set(labels.filter((label) => label.pixels < least));
  if (!small.size) return;

  const usual = clashes(labels, frame, 2); // the parts of one line touch, and must not grow into each other
  const setbacks = new Map(); // a style -> its place in SHARES
  for (let crowded = true; crowded; ) {
    for (const { text, size, style, pixels } of small) {
      const growth = 1 + (least / pixels - 1) * SHARES[setbacks.get(style) ?? 0];
      text.style.setProperty("--size", `${Math.ceil(20 * size * growth) / 20}px`);
      text.setAttribute("data-enlarged", "");
    }
    const styles = [...clashes(labels, frame)]
      .flatMap(([key, pair]) => (usual.has(key) ? [] : pair))
      .filter((label) => small.has(label) && (setbacks.get(label.style) ?? 0) < SHARES.length - 1)
      .map((label) => label.style);
    for (const style of new Set(styles)) setbacks.set(style, (setbacks.get(style) ?? 0) + 1);
    crowded = styles.length > 0;
  }
}
