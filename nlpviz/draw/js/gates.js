// One unit painted on a text, above either the heatmap of all units or the diagram of that unit's cell.
// Python has laid out the text and drawn the diagram; this module only looks numbers up.

const LINES = 4,
  LINE = 25,
  TOP = 30,
  LEFT = 46,
  TALL = 205;
const escaped = (text) => text.replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`);
const label = (x, y, text, more = "") => `<text x="${x}" y="${y}" ${more}>${escaped(text)}</text>`;
const rect = (x, y, width, height, more) => `<rect x="${x}" y="${y}" width="${width}" height="${height}" ${more}/>`;
const SMALL = 'font-size="14" fill="var(--muted)"',
  START = 'text-anchor="start"',
  END = 'text-anchor="end"';
const OUTLINE = 'fill="none" stroke="var(--ink)" stroke-width="1.5"';
// Firefox has no baseline-shift in SVG. So a subscript steps down, and the text after it steps up again.
const SUBSCRIPT = '<tspan dy="4" font-size="72%">$1</tspan><tspan dy="-4">$2</tspan>';

export function render(element, data, host) {
  element.innerHTML = `<svg xmlns="http://www.w3.org/2000/svg" fill="var(--ink)" text-anchor="middle" font-size="16"
      style="display:block;width:100%;cursor:pointer;-webkit-user-select:none;user-select:none"></svg>
    <input type="number" min="0" aria-label="Unit" title="Unit: type a number, or use the up and down keys"
      style="position:absolute;top:0;left:0;width:58px;height:24px;box-sizing:border-box;font:inherit;color:inherit;
      background:var(--panel);border:1px solid var(--line);border-radius:6px;padding:0 4px">
    <div class="nlpviz-tip" hidden></div>`;
  element.style.cssText += ";position:relative;overflow-x:auto";
  const [svg, input, tip] = element.children;
  let values,
    left,
    line,
    guesses,
    chances,
    T,
    U,
    unit,
    whole,
    t = 0;

  const at = (name, time, u = unit) => (time < 0 || time >= T ? 0 : values[name][time * U + u] / 100);
  const rgba = (value, name) => {
    const strength = Math.min(Math.abs(value) / data.limits[name], 1);
    return [...data.colours[value < 0 ? 0 : 1], 0.04 + 0.91 * strength];
  };
  const shade = (value, name = data.shown) => `rgba(${rgba(value, name)})`;
  const number = (value) => value.toFixed(2).replace("-", "−");
  const below = () => TOP + LINE * (data.width > 600 ? LINES : Math.min(LINES, line[T - 1] + 1)) + 10;
  const columns = () => Math.min(T, Math.floor((data.width - LEFT) / data.pitch));
  const first = () => Math.min(t - (t % columns()), T - columns());

  // The heatmap of `count` tokens from `start`: one pixel a value, or an even sample of them.
  function picture(start, count, width = count, height = U) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const image = new ImageData(width, height),
      shades = new Map(),
      all = values[data.shown];
    const pixels = new Uint32Array(image.data.buffer);
    for (let x = 0; x < width; x++)
      for (let y = 0; y < height; y++) {
        const value = all[(start + Math.floor((x * count) / width)) * U + Math.floor((y * U) / height)];
        if (!shades.has(value)) {
          const [r, g, b, a] = rgba(value / 100, data.shown);
          shades.set(value, r | (g << 8) | (b << 16) | ((a * 255) << 24));
        }
        pixels[y * width + x] = shades.get(value);
      }
    canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
    return `href="${canvas.toDataURL()}" preserveAspectRatio="none"`;
  }

  function paintedText() {
    const top = Math.max(0, Math.min(line[t] - (line[t] % LINES), line[T - 1] + 1 - LINES));
    let marks = "";
    for (let i = line.indexOf(top); i < T && line[i] < top + LINES; i++) {
      const x = left[i] + 1,
        y = TOP + (line[i] - top) * LINE,
        width = line[i + 1] === line[i] ? left[i + 1] - left[i] : 11;
      marks += `<g data-time="${i}">${rect(x, y, width, LINE - 2, `fill="${shade(at(data.shown, i))}"`)}${label(
        x + width / 2,
        y + 17,
        data.tokens[i],
      )}${i === t ? rect(x, y, width, LINE - 2, OUTLINE) : ""}</g>`;
    }
    const part = line[T - 1] < LINES ? "" : `, lines ${top + 1}–${top + LINES} of ${line[T - 1] + 1}`;
    const way = unit >= data.forward ? ", reading backwards" : "";
    return `${label(host.forFile ? 1 : 66, 17, `${data.title} of unit ${unit}${way}${part}`, START)}<g font-family='${data.mono}'>${marks}</g>`;
  }

  function key() {
    const limit = data.limits[data.shown],
      low = data.signed ? -limit : 0,
      x = data.width - 330;
    const strip = Array.from({ length: 11 }, (_, i) =>
      rect(x + 9 * i, 6, 9, 12, `fill="${shade(low + ((limit - low) * i) / 10)}"`),
    );
    return (
      label(x - 5, 17, `${low}`.replace("-", "−"), `${SMALL} ${END}`) +
      strip.join("") +
      label(x + 104, 17, `${limit}`, `${SMALL} ${START}`)
    );
  }

  function answers() {
    const k = guesses.shape[1],
      x = data.width - 150;
    return (
      label(x - 16, 17, data.asks, `${SMALL} ${START}`) +
      Array.from({ length: k }, (_, i) => {
        const p = chances[t * k + i],
          y = TOP + i * LINE;
        return (
          rect(x - 19, y + 1, 18, LINE - 3, 'fill="var(--panel)" rx="3"') +
          label(x - 10, y + 17, data.labels[guesses[t * k + i]], `font-family='${data.mono}'`) +
          rect(x + 4, y + 5, 1 + 100 * p, 14, `fill="${data.bar}" rx="2"`) +
          label(x + 10 + 100 * p, y + 17, p.toFixed(2), `${SMALL} ${START}`)
        );
      }).join("")
    );
  }

  function heatmap() {
    const start = first(),
      count = columns(),
      wide = data.width - LEFT - 1,
      w = wide / count,
      h = TALL / U,
      y = below();
    const ticks = Array.from({ length: count }, (_, i) => label(LEFT + (i + 0.5) * w, y + 12, data.tokens[start + i]));
    const rows = [...new Set([0, 1, 2, 3].map((i) => Math.round((i * (U - 1)) / 3)))];
    const overview =
      count === T
        ? ""
        : `<image data-whole="" x="${LEFT}" y="${y + TALL + 28}" width="${wide}" height="26" ${(whole ??= picture(0, T, Math.min(T, 450), Math.min(U, 26)))}/>
      ${rect(LEFT + (wide * start) / T, y + TALL + 27, (wide * count) / T, 28, `${OUTLINE} pointer-events="none"`)}
      ${label(LEFT - 6, y + TALL + 46, "all", `${SMALL} ${END}`)}`;
    return `<g font-family='${data.mono}' font-size="15">${ticks.join("")}</g>
      ${rows.map((u) => label(LEFT - 6, y + 24 + (u + 0.5) * h, `${u}`, `${SMALL} ${END}`)).join("")}
      ${label(0, 0, "unit", `${SMALL} transform="translate(11 ${y + 20 + TALL / 2}) rotate(-90)"`)}
      <image data-part="" x="${LEFT}" y="${y + 20}" width="${wide}" height="${TALL}" style="image-rendering:pixelated" ${picture(start, count)}/>
      <g pointer-events="none">${rect(LEFT + (t - start) * w, y - 3, w, TALL + 23, OUTLINE)}
      ${rect(LEFT, y + 19 + unit * h, wide, h + 2, OUTLINE)}</g>${overview}`;
  }

  // In the diagram, {cell} is a number, {cell-} the one a step before, {#cell} its colour, and _[t] a subscript.
  function diagram() {
    const before = unit >= data.forward ? t + 1 : t - 1;
    const body = data.diagram.data.body
      .replace(/_\[(.*?)\](.*?)(?=_\[|<)/g, SUBSCRIPT)
      .replace(/\{(#?)(\w+)(-?)\}/g, (_, colour, name, old) => {
        if (name === "token") return escaped(data.tokens[t].replace(" ", "␣"));
        const value = at(name, old ? before : t);
        return colour ? shade(value, name) : number(value);
      });
    return `<g transform="translate(0 ${below()})">${body}</g>`;
  }

  // Saved alone, the lower panel needs what the upper one says of it.
  function heading() {
    if (data.diagram) return label(1, 17, `Unit ${unit}`, START);
    return label(LEFT, 17, `${data.title} of all ${U} units`, START) + (data.width > 600 ? key() : "");
  }

  function draw() {
    const height = below() + (data.diagram ? data.diagram.data.height : TALL + (columns() < T ? 58 : 26));
    const [top, bottom] = [
      [0, height],
      [0, below()],
      [below() - 6, height],
    ][host.panel()];
    svg.setAttribute("viewBox", `0 ${top} ${data.width} ${bottom - top}`);
    input.hidden = top > 0;
    svg.style.minWidth = `${0.72 * data.width}px`;
    const upper = () => paintedText() + (data.width > 600 ? key() + answers() : ""),
      lower = data.diagram ? diagram : heatmap;
    svg.innerHTML = (host.panel() === 2 ? "" : upper()) + (host.panel() === 1 ? "" : lower());
    if (host.forFile && host.panel() === 2) {
      svg.setAttribute("viewBox", `0 ${top - TOP} ${data.width} ${bottom - top + TOP}`);
      svg.innerHTML += `<g transform="translate(0 ${top - TOP})">${heading()}</g>`;
    }
    input.value = unit;
  }

  function choose(u) {
    unit = Math.max(0, Math.min(U - 1, u));
    host.remember(data.key, unit === data.unit ? null : unit);
    draw();
  }

  function under({ target, clientX, clientY }) {
    const box = target.getBoundingClientRect(),
      share = (value) => Math.max(0, Math.min(value, 0.99999));
    const x = share((clientX - box.left) / box.width),
      y = share((clientY - box.top) / box.height);
    if (target.matches("[data-part]")) return [first() + Math.floor(x * columns()), Math.floor(y * U)];
    if (target.matches("[data-whole]")) return [Math.floor(x * T), unit];
    const time = target.closest("[data-time]")?.dataset.time;
    return time && [Number(time), unit];
  }

  svg.onclick = (event) => {
    const [time, u] = under(event) || [t, unit];
    choose(u);
    const steps = element.closest(".nlpviz-figure").querySelector(".nlpviz-steps input");
    steps.value = time;
    steps.dispatchEvent(new Event("input"));
  };
  svg.onpointermove = (event) => {
    const found = under(event),
      box = element.getBoundingClientRect(),
      zoom = box.width / element.offsetWidth;
    tip.hidden = !found;
    if (!found) return;
    tip.textContent = `“${data.tokens[found[0]]}” · unit ${found[1]}: ${number(at(data.shown, ...found))}`;
    tip.style.left = `${Math.min((event.clientX - box.left) / zoom + 12, element.offsetWidth - tip.offsetWidth)}px`;
    tip.style.top = `${Math.max(0, (event.clientY - box.top) / zoom - 36)}px`;
  };
  svg.onpointerleave = () => (tip.hidden = true);
  input.oninput = () => Number.isInteger(input.valueAsNumber) && choose(input.valueAsNumber);
  host.onKey(({ key }) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (move) choose(unit + move);
    return Boolean(move);
  });

  function update(next) {
    data = next;
    values = Object.fromEntries(Object.entries(data.values).map(([name, each]) => [name, host.array(each)]));
    [left, line, guesses, chances] = [data.left, data.line, data.guesses, data.chances].map(host.array);
    [T, U] = values[data.shown].shape;
    const recalled = parseInt(host.recall(data.key), 10);
    [unit, t, whole] = [recalled >= 0 && recalled < U ? recalled : data.unit, Math.min(t, T - 1), null];
    input.max = U - 1;
    draw();
  }
  update(data);

  const column = (name, u) => data.tokens.map((_, time) => at(name, time, u));
  return {
    update,
    panels: () => 2,
    step(index) {
      if (index === t) return;
      t = Math.min(index, T - 1);
      draw();
    },
    tables: () => [
      {
        columns: [
          ["token", data.tokens],
          ...(data.diagram
            ? Object.keys(values).map((name) => [`${name} of unit ${unit}`, column(name, unit)])
            : Array.from({ length: U }, (_, u) => [`unit ${u}`, column(data.shown, u)])),
        ],
      },
    ],
  };
}
