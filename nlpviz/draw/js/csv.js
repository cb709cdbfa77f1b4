// A figure's numbers as tables, and tables as CSV. A table is {title, columns}, and a column is [name, values].

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
const GRIDS = ["heatmap", "contour", "surface"];

// Plotly's marked-up text as it was typed.
export function typed(text) {
  if (typeof text !== "string") return text;
  return text
    .replace(/<br>/g, " ")
    .replace(/<[^>]*>/g, "")
    .replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity]);
}

// A table for each heatmap, and one of points for each pair of axes, so that no number stands under another's name.
export function chartTables({ data: traces, layout }, array) {
  const list = (values) => Array.from(array(values) ?? []);
  const axis = (trace, letter) =>
    layout.scene?.[`${letter}axis`] ?? layout[`${letter}axis${trace[`${letter}axis`]?.slice(1) ?? ""}`] ?? {};
  const title = (trace, letter) => typed(axis(trace, letter).title?.text) || letter;

  // A trace's places along one axis, as the axis labels them.
  function places(trace, letter, length) {
    const given = list(trace[letter]),
      { tickvals, ticktext } = axis(trace, letter),
      ticks = list(tickvals);
    const isCategories = ticktext && ticks.every((tick, i) => tick === i);
    return Array.from({ length }, (_, i) => {
      const value = trace[letter] ? given[i] : (trace[`${letter}0`] ?? 0) + i * (trace[`d${letter}`] ?? 1);
      return typed((isCategories ? ticktext[value] : null) ?? value);
    });
  }

  function grid(trace) {
    const z = array(trace.z),
      across = z.shape?.[1],
      meta = trace.meta ?? {};
    const rows = across ? Array.from({ length: z.shape[0] }, (_, i) => z.subarray(i * across, (i + 1) * across)) : z;
    const names = (letter, labels, length) => (labels?.length ? labels.map(typed) : places(trace, letter, length));
    const columns = names("x", meta.columns, rows[0].length).map((name, j) => [name, rows.map((row) => row[j])]);
    const value = typed(meta.value ?? meta.unit ?? trace.colorbar?.title?.text) || "value";
    return {
      title: `${value} by ${title(trace, "y")} (rows) and ${title(trace, "x")} (columns)`,
      columns: [[title(trace, "y"), names("y", meta.rows, rows.length)], ...columns],
    };
  }

  function points(group) {
    const count = (trace) => list(trace.y ?? trace.x).length;
    const labels = (trace) => [trace.hovertext, trace.text].find(Array.isArray);
    const column = (cell) =>
      group.flatMap((trace) => Array.from({ length: count(trace) }, (_, i) => typed(cell(trace, i))));
    const letters = group.some((trace) => trace.z) ? ["x", "y", "z"] : ["x", "y"];
    const measures = letters
      .map((letter) => [title(group[0], letter), group.flatMap((trace) => places(trace, letter, count(trace)))])
      .filter(([name]) => !(name === "y" && group.every((trace) => trace.orientation === "h" && labels(trace))));
    return {
      title: measures.map(([name]) => name).join(" and "),
      columns: [
        ["series", column((trace) => trace.name)],
        ...(group.some(labels) ? [["label", column((trace, i) => labels(trace)?.[i])]] : []),
        ...measures, // the untitled axis of bars only repeats their labels
      ],
    };
  }

  const grids = traces.filter((trace) => GRIDS.includes(trace.type)),
    groups = {};
  for (const trace of traces.filter((each) => !grids.includes(each) && (each.x || each.y))) {
    const axes = `${trace.xaxis ?? "x"} ${trace.yaxis ?? "y"}`;
    groups[axes] = [...(groups[axes] ?? []), trace];
  }
  return [...grids.map(grid), ...Object.values(groups).map(points)];
}

// Text that starts like a formula gets an apostrophe first, as in tables.py.
function cell(value) {
  if (typeof value === "number") {
    if (Number.isNaN(value)) return "";
    return Number.isInteger(value) ? value : Number(value.toPrecision(7));
  }
  const text = String(value ?? "");
  const inert = /^\s*[=+\-@]/.test(text) && !/^[+-]?\d*\.?\d+(e[+-]?\d+)?$/i.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

// One table is plain CSV. Several follow each other, each under its title, with an empty line between them.
export function csv(tables) {
  const blocks = tables.map(({ title, columns }) => {
    const length = columns.reduce((most, [, values]) => Math.max(most, values.length), 0);
    const body = Array.from({ length }, (_, i) => columns.map(([, values]) => values[i]));
    const rows = [...(tables.length > 1 ? [[title]] : []), columns.map(([name]) => name), ...body];
    return rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("");
  });
  return blocks.join("\r\n");
}
