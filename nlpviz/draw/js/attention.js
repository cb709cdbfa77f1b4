// Attention at a glance, then one head as a heatmap and as lines. transformer/figures/heads.py makes the data.
//
// Each panel is a module of its own, which `data.parts` names. This one joins them, and talks to the page.
// `data.exact` holds the unrounded weights, for the CSV: every head's if there are few, or else those of `data.head`.
// The page is asked for a layer, or a head's unrounded weights, that is not held. Nothing else here needs a server.

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export async function render(element, first, host) {
  const load = async ([name, { module }]) => [name, await host.load(module)];
  const parts = Object.fromEntries(await Promise.all(Object.entries(first.parts).map(load)));
  const tools = parts.svg;
  const { WIDTH, HEIGHT, BOTTOM, add, range } = tools;
  const state = Object.assign(parts.state.create(tools), { data: first });
  const onPage = host.subject() !== undefined; // and not in a notebook or a file, where nothing answers a pick
  let answered; // to call when the page sends new data

  const frame = Object.assign(element.appendChild(document.createElement("div")), { className: "nlpviz-drawing" });
  frame.style.maxHeight = "none";
  const style = { fill: "var(--ink)", "font-size": 14, style: "min-width:680px" };
  const svg = add(frame, "svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT + 12}`, ...style });
  const hasWorking = ({ q, k }) => onPage || host.answers({ head: [state.layer, state.head], cell: [q, k] });
  const shown = { showsHeads: () => host.panel() <= 1, isAlone: () => host.panel() > 0, forFile: host.forFile };
  const actions = { choose, pointAt, pick, turn, zoom, onPage, hasWorking, ...shown };
  const [overview, heatmap, lines, footer] = ["overview", "heatmap", "lines", "footer"].map((name) =>
    parts[name].create(add(svg, "g", { "data-panel": name }), state, tools, actions),
  );

  function drawHeatmap() {
    state.chooseWindow();
    const extra = Math.max(0, heatmap.draw(overview.right()) - BOTTOM);
    if (host.panel() === 3) lines.draw(); // to be measured
    const left = showPanel();
    svg.setAttribute("viewBox", `${left} 0 ${WIDTH} ${HEIGHT + 12 + extra}`);
    footer.moveBy(left, extra);
  }

  // A lesson may ask for one panel alone. The result is where the view must start for it to be in the middle.
  function showPanel() {
    const panels = [...svg.children].slice(0, 3);
    const alone = panels[Math.min(host.panel(), state.wide() ? 2 : 3) - 1]; // a wide heatmap has no lines
    for (const panel of panels) panel.setAttribute("display", alone && panel !== alone ? "none" : "inline");
    if (!alone) return 0;
    const { x, width } = alone.getBBox();
    return x + width / 2 - WIDTH / 2;
  }

  function drawPointer() {
    lines.draw();
    heatmap.drawMarks();
    footer.draw();
  }

  function drawHead() {
    heatmap.element.setAttribute("opacity", state.held() ? 1 : 0.3);
    if (!state.held()) return footer.draw();
    drawHeatmap();
    drawPointer();
  }

  function tell() {
    const { layer, head, cell } = state;
    host.pick({ value: { head: [layer, head], cell: cell ? [cell.q, cell.k] : null } });
  }

  function choose(layer, head) {
    state.choose(layer, head);
    host.remember("head", `${state.layer + 1}-${state.head + 1}`);
    overview.showChosen();
    drawHead();
    if (!state.held() || state.cell || state.data.linked) tell();
  }

  function pointAt(at) {
    if (!state.held() || (at?.q === state.hover?.q && at?.k === state.hover?.k)) return;
    state.hover = at;
    if (at?.q !== undefined && !state.rows.includes(at.q)) {
      state.centreOn(at.q);
      if (state.zoomed) drawHeatmap();
      else state.chooseWindow();
    }
    drawPointer();
  }

  function pick(at) {
    if (at?.k === undefined || !hasWorking(at) || !state.held()) return;
    state.cell = at;
    drawPointer();
    tell();
  }

  function turn(pages) {
    state.turn(pages);
    drawHead();
  }

  function zoom() {
    state.zoomed = !state.zoomed;
    overview.draw();
    drawHead();
  }

  host.onKey(({ key }) => {
    const [down, right] = ARROWS[key] ?? [];
    const inside = document.activeElement === heatmap.element;
    if (inside && key === "Enter") {
      pick(state.hover);
      return true;
    }
    if (down === undefined || (down && !svg.contains(document.activeElement))) return false; // the page scrolls
    (inside ? heatmap : overview).move(down, right);
    return true;
  });

  function holdsExact() {
    const { data, layer, head } = state;
    return data.allExact || (layer === data.head[0] && head === data.head[1]);
  }

  async function tables() {
    if (onPage && !holdsExact())
      await new Promise((resolve) => {
        answered = resolve;
        tell();
      });
    const { data, layer, head, H, Q, K } = state;
    const exact = holdsExact() && host.array(data.exact).subarray(data.allExact ? (layer * H + head) * Q * K : 0);
    if (!exact && !state.held()) return [];
    const column = (k) => range(Q).map((q) => (exact ? exact[q * K + k] : state.weight(q, k)));
    const corner = `${state.name()}: ${exact ? "weight" : "rounded weight"} by query (rows) and key (columns)`;
    return [{ columns: [[corner, data.queries], ...data.keys.map((key, k) => [key, column(k)])] }];
  }

  function update(data) {
    const recalled = /^(\d+)-(\d+)$/.exec(host.recall("head")); // counted from 1
    state.update(data, host.array(data.codes), recalled ? [recalled[1] - 1, recalled[2] - 1] : data.head);
    overview.update(host.array(data.thumbnails));
    overview.draw();
    drawHead();
    if (!state.held()) tell();
    if (holdsExact()) answered?.();
  }
  update(first);

  const carried = host.carry(() => ({ zoomed: state.zoomed, start: state.start, cell: state.cell }));

  async function picture() {
    Object.assign(state, carried);
    if (host.panel() === 3 && state.wide()) state.zoomed = true; // which makes room for the lines
    overview.draw();
    drawHead();
    for (const hint of svg.querySelectorAll("[data-hint]")) hint.setAttribute("display", "none");
    const scale = svg.lastChild;
    scale.remove();
    const panels = svg.getBBox();
    if (host.panel() !== 3) svg.append(scale); // lines have no scale of colours
    footer.moveUnder(panels);
    const showsCell = state.cell && state.held() && [0, 2].includes(host.panel());
    return { ...(await host.load("paper")).standalone(svg), caption: showsCell ? footer.inWords(state.cell) : "" };
  }

  return { update, tables, panels: () => 3, svg: picture };
}
