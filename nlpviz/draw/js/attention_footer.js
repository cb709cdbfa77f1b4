// The attention figure's last line: one weight in words, and the scale of colours.

export function create(panel, state, tools, { onPage, hasWorking, showsHeads }) {
  const { WIDTH, HEIGHT, MUTED, SMALL, add, box, write, range } = tools;
  const legend = add(panel, "g");
  const readout = write(add(panel, "g", { "aria-live": "polite" }), 0, HEIGHT - 12, "", "start", { "font-size": 15 });
  readout.dataset.hint = "";

  write(legend, WIDTH - 226, HEIGHT - 12, "weight", "end", MUTED);
  [0, 0.01, 0.1, 0.3, 0.6, 1].forEach((w, i) => {
    box(legend, WIDTH - 220 + i * 36, HEIGHT - 22, 36, 20, tools.shade(state.data.colour, w));
    write(legend, WIDTH - 202 + i * 36, HEIGHT - 12, w, "middle", SMALL);
  });

  function describe({ q, k }) {
    const { data, cell } = state;
    const explains = data.explains && hasWorking(cell ?? { q: 0, k: 0 });
    const choose = showsHeads() ? `Click a ${data.byLayer ? "layer" : "head"} on the left. ` : "";
    const hint = `${choose}Point at a token or a weight.`;
    if (q === undefined) return explains ? `${hint} Click a weight for its working.` : hint;
    const below = explains && q === cell?.q && k === cell?.k ? ". The working is below ↓" : "";
    return inWords({ q, k }) + below;
  }

  // For a query alone, the weight is that query's largest.
  function inWords({ q, k }) {
    const { data } = state;
    const token = (labels, t) => `“${tools.isolated(tools.cut(labels[t], 20))}” (${t + 1})`;
    const key = k ?? range(state.K).reduce((best, t) => (state.weight(q, t) > state.weight(q, best) ? t : best));
    const value = tools.printed(state.weight(q, key));
    return `${state.name()}: ${token(data.queries, q)} puts ${value} on ${token(data.keys, key)}`;
  }

  function whyMissing() {
    const { numbers, first } = state.data;
    if (onPage) return `Fetching layer ${numbers[state.layer]}…`;
    return `Only layer ${numbers[first]} is in this figure: it was made with one_layer.`;
  }

  return {
    draw() {
      readout.textContent = state.held() ? describe(state.hover ?? state.cell ?? {}) : whyMissing();
    },
    inWords,
    // In a file, the scale stands close under the panels' box.
    moveUnder({ x, y, width, height }) {
      this.moveBy(x + Math.max(width, legend.getBBox().width) - (WIDTH - 4), y + height + 12 - (HEIGHT - 22));
    },
    moveBy: (right, down) => panel.setAttribute("transform", `translate(${right} ${down})`),
  };
}
