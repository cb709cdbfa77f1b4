// Attention at a glance, then one head as a heatmap and as lines. transformer/figures/heads.py makes the data.
//
// `thumbnails` holds every head, shrunk; `codes` holds whole heads from layer `first` on, one byte a weight.
// `exact` holds the unrounded weights, for the CSV: every head's if there are few, or else those of `head`.
// The page is asked for a layer, or a head's unrounded weights, that is not held. Nothing else here needs a server.

const [WIDTH, HEIGHT] = [940, 412];
const [TOP, BOTTOM] = [46, 378]; // of the three panels; a heatmap of many tokens reaches further down
const LABELS = 66; // the room for the queries' names
const WINDOW = 22; // the most tokens that are labelled at full size, beside their lines
const LABELLED = 64; // the most that are labelled in a heatmap that takes the lines' room too
const TILE = 20; // the smallest thumbnail; where all heads would be smaller, the overview shows some at a time
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const range = (n, from = 0) => Array.from({ length: n }, (_, i) => from + i);
const within = (value, count) => Math.max(0, Math.min(count - 1, value));
const cut = (label, most) => ([...label].length > most ? `${[...label].slice(0, most - 1).join("")}…` : label);
const isolated = (label) => (/[\u0590-\u08ff]/.test(label) ? `\u2068${label}\u2069` : label); // Hebrew or Arabic would swap places with the numbers beside it
const strength = (weight) => 0.03 + 0.94 * Math.sqrt(weight); // the root keeps long texts' small weights visible

function add(parent, tag, attributes = {}, text = "") {
  const node = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}
const write = (parent, x, y, text, anchor = "middle", more = {}) =>
  add(parent, "text", { x, y, dy: "0.33em", "text-anchor": anchor, ...more }, text);
const turned = (x, y, angle) => ({ transform: `rotate(${angle} ${x} ${y})` });
const box = (parent, x, y, width, height, more) => add(parent, "rect", { x, y, width, height, fill: "none", ...more });
const MUTED = { fill: "var(--muted)" };
const TITLE = { "font-size": 15, "font-weight": 600 };
const SMALL = { "font-size": 13 };

// The drawing context of a new canvas, which is kept off the GPU because it is read back at once.
function newPen(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { willReadFrequently: true });
}

export function render(element, data, host) {
  const frame = Object.assign(element.appendChild(document.createElement("div")), { className: "nlpviz-drawing" });
  const style = { fill: "var(--ink)", "font-size": 14, style: "min-width:680px" };
  const svg = add(frame, "svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT + 12}`, ...style });
  const control = (label) => ({ tabindex: 0, role: "application", "aria-label": label, cursor: "pointer" });
  const overview = add(svg, "g", control("All heads. Arrow keys choose one."));
  const matrix = add(svg, "g", control("One head's weights. Arrow keys move, and Enter shows the working."));
  const [pagers, links, buttons, footer] = [add(svg, "g"), add(svg, "g"), add(svg, "g"), add(svg, "g")];
  const legend = add(footer, "g");
  const marks = add(svg, "g", { "pointer-events": "none" });
  const readout = write(add(footer, "g", { "aria-live": "polite" }), 0, HEIGHT - 12, "", "start", { "font-size": 15 });
  let codes, L, H, Q, K; // the weights, and how many layers, heads, queries and keys there are
  let layer, head, cell, hover; // the chosen head, and the clicked and the pointed-at {q, k}
  let tiles, grid; // where the overview and the heatmap are drawn
  let thumbnails; // a canvas with every head, one above another
  let rows, columns; // the queries and keys that have labels
  let answered; // to call when the page sends new data
  let start = 0; // the first of `rows`
  let [firstLayer, firstHead] = [0, 0]; // in the overview
  let zoomed = false;
  frame.style.maxHeight = "none";

  const onPage = host.subject() !== undefined; // and not in a notebook or a file, where nothing answers a pick
  const held = () => layer >= data.first && layer < data.first + codes.shape[0];
  const offset = () => ((layer - data.first) * H + head) * Q * K;
  const weight = (q, k) => data.levels[codes[offset() + q * K + k]];
  const explains = () => onPage && data.explains;
  const long = () => Q > WINDOW || K > WINDOW;
  const whole = () => long() && !zoomed;
  const labelled = () => zoomed || Math.max(Q, K) <= LABELLED;
  const wide = () => whole() && labelled();
  const shade = (w) => ({ fill: data.colour, "fill-opacity": strength(w).toFixed(2) });
  const name = () => (data.byLayer ? `After layer ${layer + 1}` : `Layer ${data.numbers[layer]}, head ${head + 1}`);
  const position = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

  function picture(bytes, width, height) {
    const [pen, image] = [newPen(width, height), new ImageData(width, height)];
    const rgb = [1, 3, 5].map((i) => parseInt(data.colour.slice(i, i + 2), 16));
    const palette = new Uint32Array(Uint8Array.from(data.levels.flatMap((w) => [...rgb, 255 * strength(w)])).buffer);
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < bytes.length; i++) pixels[i] = palette[bytes[i]];
    pen.putImageData(image, 0, 0);
    return pen.canvas;
  }

  // Buttons as [label, x, y, width, action, name for a screen reader].
  function drawButtons(parent, list) {
    const focused = [...parent.children].indexOf(document.activeElement);
    parent.replaceChildren();
    for (const [label, x, y, width, action, spoken = label] of list) {
      const button = add(parent, "g", { role: "button", tabindex: 0, cursor: "pointer", "aria-label": spoken });
      box(button, x, y, width, 21, { rx: 5, fill: "var(--panel)" });
      write(button, x + width / 2, y + 10, label, "middle", SMALL);
      button.onclick = action;
      button.onkeydown = ({ key }) => key === "Enter" && action();
    }
    parent.children[focused]?.focus();
  }

  // How many thumbnails go across and down, and how large they are.
  function layOutTiles() {
    const room = [wide() ? Math.max(190, Math.min(276, 790 - 12 * K)) : 276, BOTTOM - TOP];
    let [across, down] = [L, H];
    if (data.byLayer) {
      across = Math.ceil(Math.sqrt(L * 0.75));
      down = Math.ceil(L / across);
    } else {
      if (room[1] / H < TILE) down = 12;
      if (room[0] / L < TILE) across = Math.floor(room[0] / Math.min(room[1] / down, 31));
    }
    const size = Math.min(room[0] / across, room[1] / down, 84),
      gap = size > 34 ? 5 : 3,
      left = 40;
    const cellOf = (l, j) => (data.byLayer ? [l % across, Math.floor(l / across)] : [l - firstLayer, j - firstHead]);
    const place = (l, j) => cellOf(l, j).map((i) => i * size);
    tiles = { left, size, across, down, side: size - gap, right: Math.max(150, left + across * size), place };
    tiles.layers = () => (data.byLayer ? range(L) : range(across, firstLayer));
    tiles.heads = () => (data.byLayer ? [0] : range(down, firstHead));
  }

  // Move the overview so that it starts at this layer and head, or as near as it can.
  function turnTo(l, j) {
    if (!data.byLayer) [firstLayer, firstHead] = [within(l, L - tiles.across + 1), within(j, H - tiles.down + 1)];
    drawOverview();
  }

  function showChosenTile() {
    const near = (first, count, i) => (i >= first && i < first + count ? first : i - Math.floor(count / 2));
    turnTo(near(firstLayer, tiles.across, layer), near(firstHead, tiles.down, head));
  }

  function drawOverview() {
    const { left, size, across, down, side, place } = tiles,
      [layers, heads] = [tiles.layers(), tiles.heads()],
      [width, height] = [across * size, down * size];
    const pen = Object.assign(newPen(2 * width, 2 * height), { imageSmoothingEnabled: false });
    const [w, h] = [thumbnails.width, thumbnails.height / (L * H)];
    pen.scale(2, 2);
    for (const l of layers)
      for (const j of heads) pen.drawImage(thumbnails, 0, (l * H + j) * h, w, h, ...place(l, j), side, side);
    const part = layers.length < L ? `${across} of ${L} layers` : heads.length < H ? "By layer" : "All heads, by layer";
    overview.replaceChildren();
    write(overview, left, 10, data.byLayer ? "After each layer" : part, "start", TITLE);
    add(overview, "image", { x: left, y: TOP, width, height, href: pen.canvas.toDataURL() });
    const turn = (by, further) => () => {
      turnTo(firstLayer + by * across, firstHead + further * down);
      if (held()) drawMarks();
    };
    const sideways = [
      ["←", left + width - 58, 0, 26, turn(-1, 0), "Earlier layers"],
      ["→", left + width - 29, 0, 26, turn(1, 0), "Later layers"],
    ];
    const upright = [
      ["↑", 0, TOP, 16, turn(0, -1), "Earlier heads"],
      ["↓", 0, TOP + height - 24, 16, turn(0, 1), "Later heads"],
    ];
    drawButtons(pagers, [...(layers.length < L ? sideways : []), ...(heads.length < H ? upright : [])]);
    if (data.byLayer) {
      for (const l of layers) write(overview, left + place(l)[0] + side - 4, TOP + place(l)[1] + 10, l + 1, "end");
      return;
    }
    for (const l of layers)
      write(overview, left + place(l, 0)[0] + side / 2, TOP - 11, data.numbers[l], "middle", MUTED);
    for (const j of heads) write(overview, left - 8, TOP + place(0, j)[1] + side / 2, j + 1, "end", MUTED);
    const title = heads.length < H ? `${down} of ${H} heads` : data.group > 1 ? "head, by shared keys" : "head";
    write(overview, 7, TOP + height / 2, title, "middle", { ...MUTED, ...turned(7, TOP + height / 2, -90) });
    // A bracket joins the heads that share their keys and values.
    for (const first of range(data.group > 1 ? H / data.group : 0).map((n) => n * data.group)) {
      const count = heads.filter((j) => j >= first && j < first + data.group).length,
        y = TOP + place(0, Math.max(first, firstHead))[1];
      const d = `M${left - 1} ${y + 1}h-4v${(count - 1) * size + side - 2}h4`;
      if (count) add(overview, "path", { d, fill: "none", stroke: "var(--muted)", "stroke-width": 1.5 });
    }
  }

  // A long text shows a run of queries, and the keys on which one of them puts the most weight.
  function chooseWindow() {
    rows = range(Math.min(Q, WINDOW), start);
    const most = range(K).map((k) => Math.max(...rows.map((q) => weight(q, k))));
    if (cell) most[cell.k] = Infinity;
    columns = range(K)
      .sort((a, b) => most[b] - most[a])
      .slice(0, WINDOW)
      .sort((a, b) => a - b);
  }

  function drawMatrix() {
    const [qs, ks] = whole() ? [range(Q), range(K)] : [rows, columns];
    const left = tiles.right + 30 + LABELS,
      top = TOP + 46,
      room = wide() ? [WIDTH - 4 - left, Math.max(BOTTOM - top, 11.5 * Q)] : [WIDTH - 230 - left, BOTTOM - top];
    const [w, h] = [ks, qs].map((side, i) => Math.min(room[i] / side.length, 44));
    const width = w * ks.length,
      height = h * qs.length,
      size = { "font-size": Math.min(15, Math.max(11, 1.02 * Math.min(w, h))) };
    const extra = Math.max(0, top + height - BOTTOM);
    svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT + 12 + extra}`);
    footer.setAttribute("transform", `translate(0 ${extra})`);
    grid = { left, top, w, h, qs, ks, width, height };
    matrix.replaceChildren();
    write(matrix, left - LABELS, 10, name(), "start", TITLE);
    const end = Math.min(left + width, WIDTH - 90);
    write(matrix, end, 10, `${data.keyName} →`, "end", { ...MUTED, display: end - left > 190 ? "inline" : "none" });
    const title = [left - LABELS - 14, top + height / 2];
    write(matrix, ...title, data.queryName, "middle", { ...MUTED, ...turned(...title, -90) });
    const [x, y] = [(j) => left + (j + 0.5) * w, (i) => top + (i + 0.5) * h]; // the middle of a cell
    if (whole()) {
      const href = picture(codes.subarray(offset(), offset() + Q * K), K, Q).toDataURL();
      const style = K <= width && Q <= height ? "image-rendering:pixelated" : "";
      add(matrix, "image", { x: left, y: top, width, height, href, style, preserveAspectRatio: "none" });
    }
    if (!labelled()) {
      const some = (n) => [...new Set(range(5).map((i) => Math.round((i * (n - 1)) / 4)))];
      for (const q of some(Q)) write(matrix, left - 5, y(q), q + 1, "end", MUTED);
      for (const k of some(K)) write(matrix, x(k), top - 10, k + 1, "middle", MUTED);
    } else {
      for (const [i, q] of qs.entries()) {
        write(matrix, left - 5, y(i), cut(data.queries[q], 9), "end", size);
        for (const [j, k] of whole() ? [] : ks.entries()) {
          const value = weight(q, k);
          box(matrix, left + j * w, top + i * h, w - 0.7, h - 0.7, shade(value));
          if (w >= 26 && value >= 0.1) write(matrix, x(j), y(i), value.toFixed(2).replace(/^0/, ""), "middle", SMALL);
        }
      }
      const upright = ks.every((k) => data.keys[k].length * 9 <= w);
      const [anchor, angle] = upright ? ["middle", 0] : ["start", w < 18 ? -90 : -55];
      for (const [j, k] of ks.entries())
        write(matrix, x(j), top - 8, cut(data.keys[k], 10), anchor, { ...size, ...turned(x(j), top - 8, angle) });
    }
    // A dashed line parts the two sentences of a pair.
    const [i, j] = [qs, ks].map((side) => side.findIndex((t) => t >= data.second)),
      dashed = { stroke: "var(--muted)", "stroke-dasharray": "4 3" };
    if (i > 0) add(matrix, "path", { d: `M${left} ${top + i * h}h${width}`, ...dashed });
    if (j > 0) add(matrix, "path", { d: `M${left + j * w} ${top}v${height}`, ...dashed });
    box(matrix, left, top, width, height, { stroke: "var(--line)", "pointer-events": "all" });
    drawButtons(buttons, long() ? textButtons() : []);
  }

  function textButtons() {
    const page = (by) => () => {
      start = within(start + by, Math.max(1, Q - WINDOW + 1));
      hover = null;
      drawHead();
    };
    function zoom() {
      zoomed = !zoomed;
      drawAll();
    }
    const paging = [
      ["↑ earlier", WIDTH - 204, 0, 65, page(-WINDOW)],
      ["↓ later", WIDTH - 136, 0, 65, page(WINDOW)],
    ];
    return [[zoomed ? "zoom out" : "zoom in", WIDTH - 68, 0, 65, zoom], ...(wide() ? [] : paging)];
  }

  function drawLinks() {
    const x0 = WIDTH - 148,
      x1 = WIDTH - 70,
      step = Math.min(30, (BOTTOM - TOP) / Math.max(rows.length, columns.length));
    const y = (i) => TOP + (i + 0.5) * step,
      { q: from, k: to } = hover ?? {};
    links.replaceChildren();
    if (wide()) return;
    if (!long()) write(links, (x0 + x1) / 2, 10, "As lines", "middle", TITLE);
    write(links, x0 - 5, TOP - 11, Q > WINDOW ? `${start + 1}–${start + WINDOW} of ${Q}` : "query", "end", MUTED);
    write(links, x1 + 5, TOP - 11, K > WINDOW ? "top keys" : "key", "start", MUTED);
    for (const [i, q] of rows.entries())
      for (const [j, k] of columns.entries()) {
        const w = weight(q, k);
        if (w < 0.02) continue;
        const lit = hover && (from === undefined ? to === k : from === q); // it joins the token pointed at
        const opacity = (lit ? w ** 0.4 : w ** 0.7 * (hover ? 0.2 : 1)).toFixed(2);
        const stroke = { stroke: lit ? data.accent : data.colour, "stroke-width": 1 + 3 * w, opacity };
        add(links, "line", { x1: x0, y1: y(i), x2: x1, y2: y(j), "stroke-linecap": "round", ...stroke });
      }
    const label = (x, i, text, anchor, chosen) =>
      write(links, x, y(i), cut(text, 9), anchor, { "font-weight": chosen ? 700 : 400 });
    rows.forEach((q, i) => label(x0 - 5, i, data.queries[q], "end", q === from));
    columns.forEach((k, j) => label(x1 + 5, j, data.keys[k], "start", k === to));
    links.onpointermove = (event) => {
      const at = position(event),
        i = Math.floor((at.y - TOP) / step),
        left = at.x < (x0 + x1) / 2,
        t = (left ? rows : columns)[i];
      pointAt(t === undefined ? null : left ? { q: t } : { k: t });
    };
    box(links, x0 - 70, TOP, WIDTH - x0 + 70, BOTTOM - TOP, { "pointer-events": "all" });
  }

  function drawMarks() {
    const [x, y] = tiles.place(layer, head),
      { left, top, w, h, qs, ks, width } = grid,
      outline = { stroke: data.accent, "stroke-width": 2.5 };
    marks.replaceChildren();
    if (tiles.layers().includes(layer) && tiles.heads().includes(head))
      box(marks, tiles.left + x, TOP + y, tiles.side, tiles.side, outline);
    if (!labelled()) box(marks, left, top + start * h, width, rows.length * h, { stroke: "var(--muted)" });
    function mark(at, stroke) {
      const [i, j, pad] = [qs.indexOf(at?.q), ks.indexOf(at?.k), Math.max(0, 3 - w / 2)];
      if (i >= 0 && j >= 0)
        box(marks, left + j * w - pad, top + i * h - pad, w + 2 * pad, h + 2 * pad, { ...outline, stroke });
    }
    mark(cell, data.accent);
    mark(hover, "var(--ink)");
    readout.textContent = describe(hover ?? cell ?? {});
    if (wide() && (hover ?? cell)?.k !== undefined) nameCell(hover ?? cell);
  }

  // In a large heatmap the labels and the readout are far away, so a cell is named where it stands.
  function nameCell({ q, k }) {
    const { left, top, w, h, width } = grid;
    const [from, to] = [data.queries[q], data.keys[k]].map((label) => isolated(cut(label, 14)));
    const text = `${from} → ${to}  ${weight(q, k).toFixed(weight(q, k) < 0.1 ? 3 : 2)}`,
      size = 8 * text.length + 12;
    const [x, y] = [Math.min(left + (k + 1) * w + 8, left + width - size), top + q * h - 26];
    box(marks, x, y, size, 22, { rx: 5, fill: "var(--paper)", stroke: "var(--line)" });
    write(marks, x + size / 2, y + 11, text);
  }

  // One weight in words. For a query alone, it is that query's largest.
  function describe({ q, k }) {
    const hint = `Click a ${data.byLayer ? "layer" : "head"} on the left. Point at a token or a weight.`;
    if (q === undefined) return explains() ? `${hint} Click a weight for its working.` : hint;
    const token = (labels, t) => `“${isolated(cut(labels[t], 20))}” (${t + 1})`;
    const key = k ?? range(K).reduce((best, each) => (weight(q, each) > weight(q, best) ? each : best));
    const value = weight(q, key).toFixed(weight(q, key) < 0.1 ? 3 : 2);
    const below = explains() && q === cell?.q && k === cell?.k ? ". The working is below ↓" : "";
    return `${name()}: ${token(data.queries, q)} puts ${value} on ${token(data.keys, key)}${below}`;
  }

  function drawHead() {
    matrix.setAttribute("opacity", held() ? 1 : 0.3);
    if (!held()) {
      readout.textContent = onPage
        ? `Fetching layer ${data.numbers[layer]}…`
        : `Only layer ${data.numbers[data.first]} is in this figure: it was made with one_layer.`;
      return;
    }
    chooseWindow();
    drawMatrix();
    drawLinks();
    drawMarks();
  }

  function drawAll() {
    layOutTiles();
    showChosenTile();
    drawHead();
  }

  function pointAt(at) {
    if (!held() || (at?.q === hover?.q && at?.k === hover?.k)) return;
    hover = at;
    if (at?.q !== undefined && !rows.includes(at.q)) {
      start = within(at.q - WINDOW / 2, Q - WINDOW + 1);
      chooseWindow();
      if (zoomed) drawMatrix();
    }
    drawLinks();
    drawMarks();
  }

  function choose(l, j) {
    [layer, head] = [within(l, L), within(j, H)];
    host.remember("head", `${layer + 1}-${head + 1}`);
    if (!tiles.layers().includes(layer) || !tiles.heads().includes(head)) showChosenTile();
    drawHead();
    if (!held() || cell || data.linked) tell();
  }
  const tell = () => host.pick({ value: { head: [layer, head], cell: cell ? [cell.q, cell.k] : null } });

  function pick(at) {
    if (!onPage || at?.k === undefined || !held()) return;
    cell = at;
    drawMarks();
    tell();
  }

  function cellAt(event) {
    const at = position(event),
      q = grid.qs[Math.floor((at.y - grid.top) / grid.h)],
      k = grid.ks[Math.floor((at.x - grid.left) / grid.w)];
    return q === undefined || k === undefined ? null : { q, k };
  }
  overview.onclick = (event) => {
    const at = position(event),
      i = Math.floor((at.y - TOP) / tiles.size),
      j = Math.floor((at.x - tiles.left) / tiles.size);
    if (i >= 0 && j >= 0) choose(...(data.byLayer ? [i * tiles.across + j, 0] : [firstLayer + j, firstHead + i]));
  };
  matrix.onpointermove = (event) => pointAt(cellAt(event));
  matrix.onpointerleave = links.onpointerleave = matrix.onblur = () => pointAt(null);
  matrix.onclick = (event) => pick(cellAt(event));
  host.onKey(({ key }) => {
    const [down, right] = ARROWS[key] ?? [],
      inside = document.activeElement === matrix;
    if (inside && key === "Enter") {
      pick(hover);
      return true;
    }
    if (down === undefined || (down && !svg.contains(document.activeElement))) return false; // leave scrolling to the page
    const { q = start, k = 0 } = hover ?? cell ?? {};
    if (inside) pointAt({ q: within(q + down, Q), k: grid.ks[within(grid.ks.indexOf(k) + right, grid.ks.length)] });
    else choose(layer + right + (data.byLayer ? down * tiles.across : 0), head + down);
    return true;
  });

  const holdsExact = () => data.allExact || (layer === data.head[0] && head === data.head[1]);

  async function tables() {
    if (onPage && !holdsExact())
      await new Promise((resolve) => {
        answered = resolve;
        tell();
      });
    const exact = holdsExact() && host.array(data.exact).subarray(data.allExact ? (layer * H + head) * Q * K : 0);
    if (!exact && !held()) return [];
    const column = (k) => range(Q).map((q) => (exact ? exact[q * K + k] : weight(q, k)));
    const corner = `${name()}: ${exact ? "weight" : "rounded weight"} by query (rows) and key (columns)`;
    return [{ columns: [[corner, data.queries], ...data.keys.map((key, k) => [key, column(k)])] }];
  }

  function update(next) {
    const same = codes && next.queries.length === Q && next.keys.length === K;
    data = next;
    codes = host.array(data.codes);
    [L, [, H, Q, K]] = [data.layers, codes.shape];
    const recalled = /^(\d+)-(\d+)$/.exec(host.recall("head")); // counted from 1
    const [l, j] = recalled ? [recalled[1] - 1, recalled[2] - 1] : data.head;
    [layer, head, hover] = [within(l, L), within(j, H), null];
    cell = data.cell && { q: data.cell[0], k: data.cell[1] };
    if (!same) zoomed = Math.max(Q, K) > LABELLED;
    if (!same || (cell && !rows?.includes(cell.q)))
      start = within((cell?.q ?? 0) - WINDOW / 2, Math.max(1, Q - WINDOW + 1));
    const small = host.array(data.thumbnails);
    thumbnails = picture(small, small.shape[3], L * H * small.shape[2]);
    drawAll();
    if (!held()) tell();
    if (holdsExact()) answered?.();
  }

  write(legend, WIDTH - 226, HEIGHT - 12, "weight", "end", MUTED);
  [0, 0.01, 0.1, 0.3, 0.6, 1].forEach((w, i) => {
    box(legend, WIDTH - 220 + i * 36, HEIGHT - 22, 36, 20, shade(w));
    write(legend, WIDTH - 202 + i * 36, HEIGHT - 12, w, "middle", SMALL);
  });
  update(data);

  return { update, tables };
}
