// A figure, or one of its panels, as a picture for a paper. A picture is {text, width, height, caption}, in SVG.
//
// The figure is drawn again out of sight, so the picture is the same in any theme, window or presenter mode.
// Elements with `data-hint` are hints and controls, which only a screen needs. They are left out.

const SVG = "http://www.w3.org/2000/svg";
const FONT = 'Helvetica, Arial, "Liberation Sans", "DejaVu Sans", sans-serif'; // a file cannot use the page's fonts
const MONO = 'Menlo, Consolas, "Liberation Mono", "DejaVu Sans Mono", monospace';
const RARE = /[\u0300-\u036f]|(?!−)[\u2070-\u2bff]/; // accents as in C̃, subscripts, arrows and maths, but not minus
const WIDTH = 940; // of the page's column
const OVERHANG = 24; // pixels by which a label may stick out of its figure
const [MARGIN, LINE, NARROWEST] = [6, 18, 300]; // the last is the least width at which the lines below wrap

export const parse = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
const serialise = (node) => new XMLSerializer().serializeToString(node);

// `panel` counts from 1, and 0 is the whole figure.
export async function picture(figure, host, panel) {
  const { render, unmount } = await host.load("figure");
  const stage = Object.assign(document.body.appendChild(document.createElement("div")), { inert: true });
  stage.style.cssText = `position:fixed;top:0;left:${-2 * WIDTH}px;width:${WIDTH}px;--least:0px;font-family:${FONT}`;
  stage.dataset.forFile = "";
  const look = structuredClone(figure.look);
  look.template.layout.font.family = FONT;
  const still = { dark: false, forFile: true, pick() {}, remember() {}, cue: () => ({}), panel: () => panel };
  try {
    const view = await render(stage, { ...figure, look }, { ...host, ...still });
    const drawn = await view.svg();
    const colour = (name) => getComputedStyle(stage).getPropertyValue(`--${name}`).trim();
    const notes = [
      [drawn.caption, colour("ink")],
      [host.models, colour("muted")],
    ];
    return sheet(drawn, await inked(drawn), notes, figure.alt);
  } finally {
    if (stage.firstChild) unmount(stage.firstChild);
    stage.remove();
  }
}

// The SVG that a PDF is made from. Typst sets a whole label in one font, where a browser mixes several. So a label
// with a rare sign names a font that has it, and is held to the width that it has here.
export function forPdf(text) {
  const svg = document.body.appendChild(parse(text));
  const labels = [...svg.querySelectorAll("text")].filter((label) => RARE.test(label.textContent));
  const widths = labels.map((label) => label.getComputedTextLength());
  for (const [i, label] of labels.entries()) if (widths[i]) holdWidth(label, widths[i]);
  svg.remove();
  return serialise(svg);
}

function holdWidth(label, width) {
  const { fontFamily, fontSize } = getComputedStyle(label);
  if (!fontFamily.includes("monospace")) label.style.fontFamily = `"DejaVu Sans", Arial, ${FONT}`;
  if (label.children.length) {
    // Typst applies textLength only to a label that is all one piece.
    label.style.fontSize = `${((parseFloat(fontSize) * width) / label.getComputedTextLength()).toFixed(1)}px`;
  } else {
    label.setAttribute("textLength", width.toFixed(1));
    label.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
}

// An <svg> from the page as a picture, with the theme's colours written in.
export function standalone(svg) {
  const copy = svg.cloneNode(true),
    style = getComputedStyle(svg),
    box = svg.viewBox.baseVal;
  const [width, height] = [box?.width || svg.clientWidth, box?.height || svg.clientHeight];
  for (const unwanted of copy.querySelectorAll("[data-hint], [display=none], title")) unwanted.remove();
  copy.removeAttribute("style");
  for (const pair of Object.entries({ width, height, overflow: "visible" })) copy.setAttribute(...pair);
  for (const node of [copy, ...copy.querySelectorAll("*")]) {
    for (const each of [...node.attributes]) {
      if (/^(data-|aria-|role$|tabindex$|cursor$|pointer-events$)/.test(each.name)) node.removeAttributeNode(each);
      else each.value = each.value.replace(/var\((--\w+)\)/g, (_, name) => style.getPropertyValue(name).trim());
    }
    for (const paint of ["fill", "stroke"]) splitOpacity(node, paint);
    if (node.getAttribute("font-family")?.includes("monospace")) node.setAttribute("font-family", MONO);
  }
  return { text: serialise(copy), width, height };
}

// Drawing programs paint rgba() and "transparent" black.
function splitOpacity(node, paint) {
  const [, colour, opacity] = /^rgba\((.*),(.*)\)$/.exec(node.getAttribute(paint)) ?? [];
  if (node.getAttribute(paint) === "transparent") node.setAttribute(paint, "none");
  if (!colour) return;
  node.setAttribute(paint, `rgb(${colour})`);
  node.setAttribute(`${paint}-opacity`, Number(opacity).toFixed(2));
}

// Pictures, each with its x and y, as one picture.
export function compose(parts) {
  const width = Math.ceil(Math.max(...parts.map((part) => part.x + part.width)));
  const height = Math.ceil(Math.max(...parts.map((part) => part.y + part.height)));
  const inner = parts.map((part) => `<g transform="translate(${part.x} ${part.y})">${part.text}</g>`).join("");
  const caption = [...new Set(parts.map((part) => part.caption).filter(Boolean))].join(" · ");
  const text = `<svg xmlns="${SVG}" width="${width}" height="${height}" overflow="visible">${inner}</svg>`;
  return { text, width, height, caption };
}

// A picture on a canvas, `scale` times as large.
export async function paint({ text, width, height }, scale) {
  const [image, canvas] = [new Image(), document.createElement("canvas")];
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  await image.decode();
  Object.assign(canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  canvas.getContext("2d", { willReadFrequently: true }).drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

// The part of a picture that is within `box`, on white paper.
function onPaper(inner, { x, y, width, height }) {
  const text = `<svg xmlns="${SVG}" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" \
font-family='${FONT}' xml:space="preserve"><rect width="${width}" height="${height}" fill="#ffffff"/>\
<g transform="translate(${-x} ${-y})">${inner}</g></svg>`;
  return { text, width, height };
}

// The box round all that can be seen. getBBox() would also count marks that are clear or clipped.
async function inked(drawn) {
  const all = { x: -OVERHANG, y: -OVERHANG, width: drawn.width + 2 * OVERHANG, height: drawn.height + 2 * OVERHANG };
  const scale = Math.min(1, 4000 / Math.max(all.width, all.height));
  const canvas = await paint(onPaper(drawn.text, all), scale);
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let [left, right, top, bottom] = [width, 0, height, 0];
  for (let y = 0; y < height; y++)
    for (let x = 0, i = 4 * y * width; x < width; x++, i += 4) {
      if (Math.min(data[i], data[i + 1], data[i + 2]) > 252 || data[i + 3] < 255) continue;
      [left, right, top, bottom] = [Math.min(left, x), Math.max(right, x + 1), Math.min(top, y), y + 1];
    }
  if (left > right) return { x: 0, y: 0, width: 0, height: 0 };
  const [x, y, across, down] = [left, top, right - left, bottom - top].map((pixels) => Math.round(pixels / scale));
  return { x: x - OVERHANG, y: y - OVERHANG, width: across, height: down };
}

// The finished picture: the inked `box`, and under it `notes` as [text, colour].
function sheet(drawn, box, notes, alt) {
  const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font: `14px ${FONT}` });
  const measure = (text) => pen.measureText(text).width;
  const lines = notes.flatMap(([text, fill]) =>
    wrap(text ?? "", Math.max(box.width, NARROWEST), measure).map((line) => [line, fill]),
  );
  const written = lines.map(([line, fill], i) =>
    element("text", line, { x: box.x, y: box.y + box.height + MARGIN + (i + 1) * LINE - 4, "font-size": 14, fill }),
  );
  const width = Math.ceil(Math.max(box.width, ...lines.map(([line]) => measure(line))));
  const height = box.height + (lines.length ? MARGIN + lines.length * LINE : 0);
  const frame = { x: box.x - MARGIN, y: box.y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  return onPaper(element("desc", alt) + drawn.text + written.join(""), frame);
}

function element(tag, text, attributes = {}) {
  const node = document.createElementNS(SVG, tag);
  for (const pair of Object.entries(attributes)) node.setAttribute(...pair);
  node.textContent = text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " "); // XML has no way to write these
  return serialise(node);
}

function wrap(text, width, measure) {
  const lines = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    if (lines.length && measure(`${lines.at(-1)} ${word}`) <= width) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}
