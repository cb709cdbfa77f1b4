// A Plotly chart that reports a click on any cell or point, and a lasso or box selection, and keeps its zoom.
//
// This is the only script that reads Plotly's insides (`_fullLayout`, `.textpoint`). pyproject.toml bounds its version.

const CONFIG = { displaylogo: false, showTips: false, doubleClick: false };
const RANGE = /^([xy]axis\d*)\.(range\[0\]|autorange)$/;

export async function render(element, data, host) {
  const [Plotly, { chartTables, typed }] = await Promise.all([host.plotly(), host.load("csv")]);
  const plot = element.appendChild(document.createElement("div"));
  const tip = Object.assign(document.createElement("div"), { className: "nlpviz-tip", hidden: true });
  element.style.position = "relative";
  element.append(tip);

  // The zoom maps an axis to its range, or "camera" to a 3-D scene's. It is kept in the address.
  const zoomKey = `zoom${host.place ?? ""}`;
  function zoom() {
    try {
      return { ...JSON.parse(host.recall(zoomKey)) };
    } catch {
      return {};
    }
  }
  function keepZoom(change) {
    const kept = zoom(),
      rounded = (_, value) => (typeof value === "number" ? Number(value.toPrecision(5)) : value);
    for (const [, axis, part] of Object.keys(change).map((key) => key.match(RANGE) ?? [])) {
      if (part === "autorange") delete kept[axis];
      else if (axis) kept[axis] = [0, 1].map((end) => change[`${axis}.range[${end}]`]);
    }
    if (change["scene.camera"]) kept.camera = change["scene.camera"];
    host.remember(zoomKey, Object.keys(kept).length ? JSON.stringify(kept, rounded) : null);
  }
  function zoomed(layout) {
    const changed = structuredClone(layout);
    for (const [name, value] of Object.entries(zoom())) {
      if (name === "camera" && changed.scene) changed.scene.camera = value;
      else if (/^[xy]axis\d*$/.test(name)) changed[name] = { ...changed[name], range: value, autorange: false };
    }
    return changed;
  }
  // Plotly would return to the ranges that it was first given, which a link may have zoomed.
  async function unzoom() {
    host.remember(zoomKey, null);
    await draw();
  }

  // stage.js sets the smallest size of text for a presented page.
  const leastSize = () => parseFloat(getComputedStyle(element).getPropertyValue("--least")) || 0;
  const rescaled = () =>
    Math.max(least, leastSize()) > host.look.template.layout.font.size && least !== leastSize() && draw();
  const visible = host.carry(() => plot.data?.map((trace) => trace.visible)); // a click in the legend hides a trace
  let plotted, least, drawing;
  async function update(next) {
    const axes = ({ layout }) => JSON.stringify([layout.xaxis, layout.yaxis].map((axis) => [axis?.title, axis?.type]));
    if (axes(next) !== axes(data)) host.remember(zoomKey, null);
    data = next;
    const state = JSON.stringify([data, zoom()]);
    if (state !== plotted) await draw(); // or else only another panel has changed
    plotted = state;
  }

  async function draw() {
    const { layout } = data;
    const template = structuredClone(host.look.template),
      ink = host.colour("ink");
    template.layout.font.color = ink;
    least = leastSize();
    for (const { font } of [
      template.layout,
      template.layout.title,
      template.layout.xaxis.title,
      template.layout.yaxis.title,
    ])
      font.size = Math.max(font.size, least);
    template.layout.hoverlabel = {
      bgcolor: host.colour("panel"),
      bordercolor: host.colour("line"),
      font: { color: ink, size: Math.max(14, least) },
    };
    template.layout.modebar = {
      bgcolor: "rgba(0,0,0,0)",
      color: host.colour("muted"),
      activecolor: ink,
      orientation: "v",
    };
    template.data = { heatmap: [{ textfont: { color: ink } }] };
    // Plotly's hover would show only positions, or a label for every cell would have to travel.
    const traces = structuredClone(data.data).map((trace) =>
      trace.meta?.columns ? { ...trace, hoverinfo: "none" } : trace,
    );
    if (visible?.length === traces.length) for (const [i, trace] of traces.entries()) trace.visible = visible[i];
    // A file's font is wider than the page's, so a point's label may cross the axis.
    if (host.forFile) for (const trace of traces) if (trace.mode?.includes("text")) trace.cliponaxis = false;
    const selecting = ["lasso", "select"].includes(layout.dragmode) ? [["lasso2d", "select2d"]] : [];
    const reset = { name: "reset", title: "Show all", icon: Plotly.Icons.home, click: unzoom };
    const buttons = layout.scene ? [[reset]] : [...selecting, ["zoom2d", "pan2d", reset]];
    const config = { ...CONFIG, modeBarButtons: buttons, displayModeBar: layout.modebar?.remove ? false : "hover" };
    plot.style.height = `${layout.height ?? 420}px`;
    const shown = { ...zoomed(layout), template };
    if (shown.legend?.font?.size < least) shown.legend.font.size = least; // a legend cuts off text that grows later
    await (drawing = Plotly.react(plot, traces, shown, config));
  }
  await update(data);
  thin(plot);
  plot.on("plotly_afterplot", () => thin(plot));
  plot.on("plotly_relayout", keepZoom);
  plot.on("plotly_doubleclick", () => host.recall(zoomKey) && unzoom());

  const describe = (point) => {
    const index = point.pointNumber ?? point.pointIndex,
      [row, column] = Array.isArray(index) ? index : [index, null];
    return { trace: point.curveNumber, row, column, x: point.x, y: point.y, value: point.customdata };
  };
  let picked = 0; // a 3-D scene repeats its click for as long as the button is down
  plot.on("plotly_click", ({ points }) => {
    if (performance.now() - picked > 250) host.pick(describe(points[0]));
    picked = performance.now();
  });
  plot.on("plotly_selected", (event) => {
    if (event?.range || event?.lassoPoints)
      host.pick({ selected: event.points.map((point) => point.customdata ?? point.pointIndex), box: event.range });
  });
  plot.on("plotly_hover", ({ points: [point], event }) => {
    const meta = point.data.meta,
      { row, column } = describe(point);
    if (!meta?.columns || !event) return;
    const box = element.getBoundingClientRect(),
      zoom = box.width / element.offsetWidth;
    const name = (labels, i, axis) => typed(labels[i]) ?? `${typed(axis.title.text)} ${i}`;
    tip.textContent = `${name(meta.rows, row, point.yaxis)} · ${name(meta.columns, column, point.xaxis)}\n${typed(
      meta.value,
    )}: ${Number(point.z?.toPrecision(4))}`;
    tip.hidden = false;
    const x = (event.clientX - box.left) / zoom;
    tip.style.left = `${x > element.offsetWidth / 2 ? x - tip.offsetWidth - 12 : x + 12}px`;
    tip.style.top = `${Math.max(0, (event.clientY - box.top) / zoom - 50)}px`;
  });
  plot.on("plotly_unhover", () => (tip.hidden = true));

  const resize = new ResizeObserver(() => {
    if (plot.offsetWidth && Math.abs(plot.offsetWidth - plot._fullLayout.width) > 1) Plotly.Plots.resize(plot);
  });
  resize.observe(element);
  addEventListener("nlpviz-scaled", rescaled);
  rescaled();

  return {
    plot,
    update,
    destroy() {
      resize.disconnect();
      removeEventListener("nlpviz-scaled", rescaled);
      drawing.finally(() => Plotly.purge(plot)); // Plotly fails if a chart is purged while it is drawn
    },
    async svg() {
      const { width, height } = plot._fullLayout;
      const text = await Plotly.toImage(plot, { format: "svg", width, height, imageDataOnly: true });
      const svg = element.appendChild((await host.load("paper")).parse(text));
      thin(svg);
      for (const label of svg.querySelectorAll(".textpoint text")) if (label.style.visibility) label.remove();
      for (const cells of svg.querySelectorAll(".hm image")) cells.style.imageRendering = "pixelated";
      svg.remove();
      return { text: new XMLSerializer().serializeToString(svg), width, height };
    },
    tables: () => chartTables(data, host.array),
    // The plotting area in pixels, and the way between a pixel and a value on the horizontal axis.
    area() {
      const { xaxis, _size: size } = plot._fullLayout;
      const [toPixel, toValue] = [(x) => xaxis._offset + xaxis.l2p(x), (pixel) => xaxis.p2l(pixel - xaxis._offset)];
      return {
        left: xaxis._offset,
        right: xaxis._offset + xaxis._length,
        top: size.t,
        height: size.h,
        toPixel,
        toValue,
      };
    },
  };
}

// Points' labels are placed for a laptop's width. On a narrower screen, hide each that would cover another.
// Bold ones come first, and zooming in brings the rest back.
function thin(plot) {
  const isBold = (label) => Boolean(label.querySelector("tspan")),
    kept = [];
  const labels = [...plot.querySelectorAll(".textpoint text")].sort((a, b) => isBold(b) - isBold(a));
  const overlap = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right && Math.abs(a.top - b.top) < 0.75 * a.height;
  labels
    .map((label) => label.getBoundingClientRect())
    .forEach((box, i) => {
      const covers = kept.some((other) => overlap(box, other));
      labels[i].style.visibility = covers ? "hidden" : "";
      if (!covers && box.width) kept.push(box);
    });
}
