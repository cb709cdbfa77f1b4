// A chart over time with its sound: a playhead crosses every row, a click seeks and a drag zooms.
//
// Only the stretch in view is ever here. For another stretch, or for sound outside the part that
// came with it, the module picks {view} or {seek}, and the page answers with new data. A notebook or
// a saved file has no page to ask, so there the chart zooms by itself and the sound ends with that part.

const ICONS = { play: "M8 5l11 7-11 7z", pause: "M7 5h4v14H7z M13 5h4v14h-4z" };
const MOVES = { Earlier: "‹", "Zoom out": "−", "Zoom in": "+", Later: "›", "Show all": "All" };
const SHORTEST = 0.01; // seconds in view
const clock = (t) => `${Math.floor(t / 60)}:${(t % 60).toFixed(2).padStart(5, "0")}`;

export async function render(element, data, host) {
  element.innerHTML = `<div class="nlpviz-steps" style="min-height:34px;margin:0">
      <button type="button"></button><span class="nlpviz-count" style="margin:0 4px"></span>
      <span style="display:flex;gap:4px"></span>
      <span role="group" aria-label="Play a part" style="display:flex;gap:4px;flex:1 1 120px;min-width:0;overflow-x:auto;margin:0 8px"></span>
      <span class="nlpviz-count"></span>
    </div>
    <div style="position:relative"><div></div>
      <div class="nlpviz-playhead" style="position:absolute;width:2px;margin-left:-1px;background:#19c3d6;pointer-events:none"></div>
    </div>`;
  const { chartTables } = await host.load("csv");
  const [toggle, time, moves, parts, readout] = element.firstElementChild.children;
  const [stage, line] = element.lastElementChild.children;
  let chart,
    context,
    playing,
    wanted,
    subject,
    request = 0,
    position = data.view[0];
  let decoded = new Map();
  const opening = () => data.playhead ?? data.view[0];
  const keepPlace = () => host.remember("playhead", position === opening() ? null : position.toFixed(2));
  const hasPage = host.subject() !== undefined;
  const ask = (value) => host.pick({ value });

  function button(text, label, onclick) {
    const made = Object.assign(document.createElement("button"), {
      type: "button",
      textContent: text,
      title: label,
      onclick,
    });
    made.setAttribute("aria-label", label);
    made.style.cssText = "flex:none;width:auto;min-width:32px;padding:0 9px;white-space:nowrap";
    return made;
  }

  function show() {
    const { left, right, top, height, toPixel } = chart.area(),
      x = toPixel(position);
    line.hidden = x < left || x > right;
    Object.assign(line.style, { left: `${x}px`, top: `${top}px`, height: `${height}px` });
    time.textContent = clock(position);
  }

  function stop() {
    request += 1;
    playing?.stop();
    playing = wanted = null;
    toggle.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS.play}"/></svg>`;
    toggle.setAttribute("aria-label", "Play");
  }

  // `own` is a sound other than the clip's, such as a filtered region, that stands at the same times.
  async function play(from, to, own) {
    stop();
    // Safari lets sound start only during a click or a key press, so this comes before any waiting.
    context ??= new AudioContext();
    context.resume();
    const sound = own ?? data.sound,
      mine = request;
    if (!hasPage) from = Math.max(from, sound.start);
    position = from;
    if (own || !data.more) to = Math.min(to, sound.end);
    if (from >= to) return;
    if (!own && (from < sound.start || (data.more && from >= sound.end - 0.01))) {
      wanted = [from, to];
      return ask({ seek: from });
    }
    if (!decoded.has(sound)) decoded.set(sound, context.decodeAudioData(host.array(sound.file).buffer));
    const source = new AudioBufferSourceNode(context, { buffer: await decoded.get(sound) });
    if (mine !== request) return;
    const end = Math.min(to, sound.end),
      began = context.currentTime;
    source.connect(context.destination);
    source.start(0, from - sound.start, end - from);
    source.onended = () => {
      if (playing !== source) return;
      position = end;
      if (end < to - 0.01) play(end, to);
      else stop();
      keepPlace();
      show();
    };
    playing = source;
    toggle.querySelector("path").setAttribute("d", ICONS.pause);
    toggle.setAttribute("aria-label", "Pause");
    (function follow() {
      if (playing !== source) return;
      position = Math.min(end, from + context.currentTime - began);
      show();
      requestAnimationFrame(follow);
    })();
  }

  function seek(to) {
    position = Math.max(data.view[0], Math.min(data.view[1], to));
    if (playing && position < data.view[1] - 0.02) play(position, data.view[1]);
    else stop();
    keepPlace();
    show();
  }

  function zoom(from, to) {
    const [first, last] = data.limits,
      length = Math.min(Math.max(to - from, SHORTEST), last - first);
    const start = Math.max(first, Math.min(from, last - length));
    if (start === data.view[0] && start + length === data.view[1]) return;
    ask({ view: length < last - first ? [start, start + length] : null });
  }

  const hear = (part) => play(part.start, part.end, part.file && part);
  toggle.onclick = () => {
    const [from, to] = data.view;
    if (playing || wanted) stop();
    else play(position >= from && position < to - 0.02 ? position : from, to);
    keepPlace();
  };
  moves.append(
    ...Object.entries(MOVES).map(([label, text], i) =>
      button(text, label, () => {
        const [a, b] = data.view,
          half = (b - a) / 2,
          centre = position > a && position < b ? position : a + half;
        zoom(
          ...[
            [a - half, b - half],
            [a - half, b + half],
            [centre - half / 2, centre + half / 2],
            [a + half, b + half],
            data.limits,
          ][i],
        );
      }),
    ),
  );
  host.onKey(({ key }) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key],
      [a, b] = data.view;
    if (key === " ") toggle.onclick();
    else if (move && position !== (move > 0 ? b : a)) seek(position + (move * (b - a)) / 20);
    else return false;
    return true;
  });

  async function update(next) {
    if (subject !== host.subject()) stop(); // another clip
    subject = host.subject();
    const resume = wanted,
      first = !chart;
    data = hasPage ? next : { ...next, limits: null, more: false };
    const kept = Number.parseFloat(host.recall("playhead"));
    if (!playing && !wanted) position = Number.isFinite(kept) ? kept : opening();
    decoded = new Map();
    chart = await host.mount(stage, data.chart, {
      pick: ({ box }) => box?.y && ask({ region: [box.x, box.y] }),
      remember: (name, value) => data.limits || host.remember(name, value), // within limits, the page zooms
    });
    moves.style.display = data.limits ? "flex" : "none";
    parts.replaceChildren(
      ...data.parts.map((part) => button(`▶ ${part.label}`, `Play ${part.label}`, () => hear(part))),
    );
    if (first) listen(chart.plot);
    if (resume && resume[0] >= data.sound.start && resume[0] < data.sound.end - 0.01) play(...resume);
    else if (!playing && (position < data.view[0] || position > data.view[1])) position = data.view[0];
    show();
  }

  function listen(plot) {
    plot.on("plotly_afterplot", show);
    plot.on("plotly_relayout", (change) => {
      if (!data.limits) return;
      if ("xaxis.range[0]" in change) zoom(change["xaxis.range[0]"], change["xaxis.range[1]"]);
    });
    plot.on("plotly_doubleclick", () => data.limits && zoom(...data.limits));
    plot.on("plotly_hover", ({ points: [point] }) => {
      const { rows, unit } = point.data.meta ?? {};
      readout.textContent = rows
        ? `${clock(point.x)} · ${rows[point.pointIndex[0]]} · ${Number(point.z.toPrecision(3))} ${unit}`
        : "";
    });
    plot.on("plotly_unhover", () => (readout.textContent = ""));
    plot.on("plotly_click", ({ event }) => {
      const box = plot.getBoundingClientRect();
      const t = chart.area().toValue(((event.clientX - box.left) * plot.offsetWidth) / box.width);
      const part = data.parts.find((each) => !each.file && each.start <= t && t <= each.end);
      if (part && !playing) hear(part);
      else seek(t);
    });
  }

  stop();
  await update(data);
  return {
    update,
    destroy() {
      stop();
      context?.close();
    },
    svg: () => chart.svg(),
    // Traces that the pointer skips are only labels.
    tables() {
      const { data: traces, layout } = data.chart.data;
      return chartTables({ data: traces.filter((trace) => trace.hoverinfo !== "skip"), layout }, host.array);
    },
  };
}
