// What the attention figure's panels share: its measures, and small functions that add SVG elements.

export const [WIDTH, HEIGHT] = [940, 412];
export const [TOP, BOTTOM] = [46, 378]; // of the three panels; a heatmap of many tokens reaches further down
export const MUTED = { fill: "var(--muted)" };
export const TITLE = { "font-size": 15, "font-weight": 600 };
export const SMALL = { "font-size": 13 };

export const range = (n, from = 0) => Array.from({ length: n }, (_, i) => from + i);
export const within = (value, count) => Math.max(0, Math.min(count - 1, value));
export const cut = (label, most) => ([...label].length > most ? `${[...label].slice(0, most - 1).join("")}…` : label);
export const printed = (weight) => weight.toFixed(weight < 0.1 ? 3 : 2);
// Hebrew or Arabic would swap places with the numbers beside it.
export const isolated = (label) => (/[\u0590-\u08ff]/.test(label) ? `\u2068${label}\u2069` : label);

export function add(parent, tag, attributes = {}, text = "") {
  const node = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}
export const write = (parent, x, y, text, anchor = "middle", more = {}) =>
  add(parent, "text", { x, y, dy: "0.33em", "text-anchor": anchor, ...more }, text);
export const turned = (x, y, angle) => ({ transform: `rotate(${angle} ${x} ${y})` });
export const box = (parent, x, y, width, height, more) =>
  add(parent, "rect", { x, y, width, height, fill: "none", ...more });
export const control = (parent, label) =>
  add(parent, "g", { tabindex: 0, role: "application", "aria-label": label, cursor: "pointer" });

// Where the pointer is, in the figure's own units.
export function position({ clientX, clientY, currentTarget }) {
  const svg = currentTarget.ownerSVGElement; // not its getScreenCTM(), which in Safari ignores presenter mode's scale
  const [onScreen, own] = [svg.getBoundingClientRect(), svg.viewBox.baseVal];
  const scale = own.width / onScreen.width;
  return { x: own.x + (clientX - onScreen.left) * scale, y: own.y + (clientY - onScreen.top) * scale };
}

// Buttons as [label, x, y, width, action, name for a screen reader].
export function drawButtons(parent, list) {
  const focused = [...parent.children].indexOf(document.activeElement);
  parent.replaceChildren();
  for (const [label, x, y, width, action, spoken = label] of list) {
    const button = add(parent, "g", { role: "button", tabindex: 0, cursor: "pointer", "aria-label": spoken });
    button.dataset.hint = "";
    box(button, x, y, width, 21, { rx: 5, fill: "var(--panel)" });
    write(button, x + width / 2, y + 10, label, "middle", SMALL);
    button.onclick = action;
    button.onkeydown = ({ key }) => key === "Enter" && action();
  }
  parent.children[focused]?.focus();
}

const strength = (weight) => 0.03 + 0.94 * Math.sqrt(weight); // the root keeps long texts' small weights visible
export const shade = (colour, weight) => ({ fill: colour, "fill-opacity": strength(weight).toFixed(2) });

// The drawing context of a new canvas, which is kept off the GPU because it is read back at once.
export function newPen(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { willReadFrequently: true });
}

// A canvas with one pixel for each weight. A byte is a weight's place in `levels`.
export function picture({ colour, levels }, bytes, width, height) {
  const [pen, image] = [newPen(width, height), new ImageData(width, height)];
  const rgb = [1, 3, 5].map((i) => parseInt(colour.slice(i, i + 2), 16));
  const palette = new Uint32Array(Uint8Array.from(levels.flatMap((w) => [...rgb, 255 * strength(w)])).buffer);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < bytes.length; i++) pixels[i] = palette[bytes[i]];
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}
