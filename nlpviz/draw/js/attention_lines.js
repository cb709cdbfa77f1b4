// The attention figure's right panel: one head as lines from queries to keys. A token pointed at lights its lines.

export function create(panel, state, tools, { pointAt, forFile, isAlone }) {
  const { WIDTH, TOP, BOTTOM, MUTED, TITLE, add, box, write, cut } = tools;
  const [x0, x1] = [WIDTH - 148, WIDTH - 70];
  const step = () => Math.min(30, (BOTTOM - TOP) / Math.max(state.rows.length, state.columns.length));
  const y = (i) => TOP + (i + 0.5) * step();

  function drawTitles() {
    const { Q, K, start, rows, columns } = state;
    const part = `${start + 1}–${start + rows.length} of ${Q}`;
    if (forFile || !state.long())
      write(panel, (x0 + x1) / 2, 10, isAlone() ? state.name() : "As lines", "middle", TITLE);
    write(panel, x0 - 5, TOP - 11, rows.length < Q ? part : "query", "end", MUTED);
    write(panel, x1 + 5, TOP - 11, columns.length < K ? "top keys" : "key", "start", MUTED);
  }

  function drawLines() {
    const { data, rows, columns, hover } = state;
    for (const [i, q] of rows.entries())
      for (const [j, k] of columns.entries()) {
        const w = state.weight(q, k);
        if (w < 0.02) continue;
        const lit = hover && (hover.q === undefined ? hover.k === k : hover.q === q);
        const opacity = (lit ? w ** 0.4 : w ** 0.7 * (hover ? 0.2 : 1)).toFixed(2);
        const stroke = { stroke: lit ? data.accent : data.colour, "stroke-width": 1 + 3 * w, opacity };
        add(panel, "line", { x1: x0, y1: y(i), x2: x1, y2: y(j), "stroke-linecap": "round", ...stroke });
      }
  }

  function drawTokens() {
    const { data, rows, columns, hover } = state;
    const label = (x, i, text, anchor, lit) =>
      write(panel, x, y(i), cut(text, 9), anchor, { "font-weight": lit ? 700 : 400 });
    rows.forEach((q, i) => label(x0 - 5, i, data.queries[q], "end", q === hover?.q));
    columns.forEach((k, j) => label(x1 + 5, j, data.keys[k], "start", k === hover?.k));
  }

  function draw() {
    panel.replaceChildren();
    if (state.wide()) return;
    drawTitles();
    drawLines();
    drawTokens();
    if (!forFile) box(panel, x0 - 70, TOP, WIDTH - x0 + 70, BOTTOM - TOP, { "pointer-events": "all" });
  }

  panel.onpointermove = (event) => {
    const at = tools.position(event);
    const isQuery = at.x < (x0 + x1) / 2;
    const t = (isQuery ? state.rows : state.columns)[Math.floor((at.y - TOP) / step())];
    pointAt(t === undefined ? null : isQuery ? { q: t } : { k: t });
  };
  panel.onpointerleave = () => pointAt(null);

  return { draw };
}
