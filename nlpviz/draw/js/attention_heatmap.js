// The attention figure's middle panel: one head's weights, a row for each query. A click picks a weight.

const LABELS = 66; // the room for the queries' names

export function create(panel, state, tools, { pointAt, pick, turn, zoom }) {
  const { WIDTH, TOP, BOTTOM, MUTED, TITLE, SMALL, add, box, write, turned, range, within, cut } = tools;
  const element = tools.control(panel, "One head's weights. Arrow keys move, and Enter shows the working.");
  const [buttons, marks] = [add(panel, "g"), add(panel, "g", { "pointer-events": "none" })];
  const top = TOP + 46;
  let qs, ks; // the queries and keys that are drawn
  let left, width, height, w, h; // of the heatmap, and of a cell
  const [x, y] = [(j) => left + (j + 0.5) * w, (i) => top + (i + 0.5) * h]; // the middle of a cell

  function layOut(from) {
    [qs, ks] = state.whole() ? [range(state.Q), range(state.K)] : [state.rows, state.columns];
    left = from + 30 + LABELS;
    const room = state.wide()
      ? [WIDTH - 4 - left, Math.max(BOTTOM - top, 11.5 * state.Q)]
      : [WIDTH - 230 - left, BOTTOM - top];
    [w, h] = [ks, qs].map((side, i) => Math.min(room[i] / side.length, 44));
    [width, height] = [w * ks.length, h * qs.length];
  }

  function drawTitles() {
    const { keyName, queryName } = state.data;
    write(element, left - LABELS, 10, state.name(), "start", TITLE);
    const end = Math.min(left + width, WIDTH - 90);
    write(element, end, 10, `${keyName} →`, "end", { ...MUTED, display: end - left > 190 ? "inline" : "none" });
    const title = [left - LABELS - 14, top + height / 2];
    write(element, ...title, queryName, "middle", { ...MUTED, ...turned(...title, -90) });
  }

  function drawPicture() {
    const { data, codes, Q, K } = state;
    const href = tools.picture(data, codes.subarray(state.offset(), state.offset() + Q * K), K, Q).toDataURL();
    const style = K <= width && Q <= height ? "image-rendering:pixelated" : "";
    add(element, "image", { x: left, y: top, width, height, href, style, preserveAspectRatio: "none" });
  }

  function drawCells() {
    for (const [i, q] of qs.entries())
      for (const [j, k] of ks.entries()) {
        const value = state.weight(q, k);
        box(element, left + j * w, top + i * h, w - 0.7, h - 0.7, tools.shade(state.data.colour, value));
        if (w >= 26 && value >= 0.1) write(element, x(j), y(i), value.toFixed(2).replace(/^0/, ""), "middle", SMALL);
      }
  }

  function drawTokens() {
    const { queries, keys } = state.data;
    const size = { "font-size": Math.min(15, Math.max(11, 1.02 * Math.min(w, h))) };
    for (const [i, q] of qs.entries()) write(element, left - 5, y(i), cut(queries[q], 9), "end", size);
    const upright = ks.every((k) => keys[k].length * 9 <= w);
    const [anchor, angle] = upright ? ["middle", 0] : ["start", w < 18 ? -90 : -55];
    for (const [j, k] of ks.entries())
      write(element, x(j), top - 8, cut(keys[k], 10), anchor, { ...size, ...turned(x(j), top - 8, angle) });
  }

  function drawPositions() {
    const some = (n) => [...new Set(range(5).map((i) => Math.round((i * (n - 1)) / 4)))];
    for (const q of some(state.Q)) write(element, left - 5, y(q), q + 1, "end", MUTED);
    for (const k of some(state.K)) write(element, x(k), top - 10, k + 1, "middle", MUTED);
  }

  // A dashed line parts the two sentences of a pair.
  function drawBorders() {
    const [i, j] = [qs, ks].map((side) => side.findIndex((t) => t >= state.data.second));
    const dashed = { stroke: "var(--muted)", "stroke-dasharray": "4 3" };
    if (i > 0) add(element, "path", { d: `M${left} ${top + i * h}h${width}`, ...dashed });
    if (j > 0) add(element, "path", { d: `M${left + j * w} ${top}v${height}`, ...dashed });
    box(element, left, top, width, height, { stroke: "var(--line)", "pointer-events": "all" });
  }

  function longTextButtons() {
    const paging = [
      ["↑ earlier", WIDTH - 204, 0, 65, () => turn(-1)],
      ["↓ later", WIDTH - 136, 0, 65, () => turn(1)],
    ];
    return [[state.zoomed ? "zoom out" : "zoom in", WIDTH - 68, 0, 65, zoom], ...(state.wide() ? [] : paging)];
  }

  // Draw to the right of `from`. The result is how far down the heatmap reaches.
  function draw(from) {
    layOut(from);
    element.replaceChildren();
    drawTitles();
    if (state.whole()) drawPicture();
    else drawCells();
    if (state.labelled()) drawTokens();
    else drawPositions();
    drawBorders();
    tools.drawButtons(buttons, state.long() ? longTextButtons() : []);
    return top + height;
  }

  function outline(at, stroke) {
    const [i, j, pad] = [qs.indexOf(at?.q), ks.indexOf(at?.k), Math.max(0, 3 - w / 2)];
    if (i >= 0 && j >= 0)
      box(marks, left + j * w - pad, top + i * h - pad, w + 2 * pad, h + 2 * pad, { stroke, "stroke-width": 2.5 });
  }

  // In a large heatmap the labels and the readout are far away, so a cell is named where it stands.
  function nameCell({ q, k }) {
    const [from, to] = [state.data.queries[q], state.data.keys[k]].map((label) => tools.isolated(cut(label, 14)));
    const text = `${from} → ${to}  ${tools.printed(state.weight(q, k))}`;
    const size = 8 * text.length + 12;
    const corner = [Math.min(left + (k + 1) * w + 8, left + width - size), top + q * h - 26];
    box(marks, ...corner, size, 22, { rx: 5, fill: "var(--paper)", stroke: "var(--line)" });
    write(marks, corner[0] + size / 2, corner[1] + 11, text);
  }

  function drawMarks() {
    const { cell, hover, start, rows } = state;
    marks.replaceChildren();
    if (!state.labelled()) box(marks, left, top + start * h, width, rows.length * h, { stroke: "var(--muted)" });
    outline(cell, state.data.accent);
    outline(hover, "var(--ink)");
    if (state.wide() && (hover ?? cell)?.k !== undefined) nameCell(hover ?? cell);
  }

  function move(lower, right) {
    const { q = state.start, k = 0 } = state.hover ?? state.cell ?? {};
    pointAt({ q: within(q + lower, state.Q), k: ks[within(ks.indexOf(k) + right, ks.length)] });
  }

  function cellAt(event) {
    const at = tools.position(event);
    const [q, k] = [qs[Math.floor((at.y - top) / h)], ks[Math.floor((at.x - left) / w)]];
    return q === undefined || k === undefined ? null : { q, k };
  }
  element.onpointermove = (event) => pointAt(cellAt(event));
  element.onpointerleave = element.onblur = () => pointAt(null);
  element.onclick = (event) => pick(cellAt(event));

  return { element, draw, drawMarks, move };
}
