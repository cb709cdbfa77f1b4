// A table in a notebook or a file. In the app, Streamlit's grid shows it.

const MOST_ROWS = 1000;

export function render(element, { columns }) {
  const add = (parent, tag, textContent = "") =>
    parent.appendChild(Object.assign(document.createElement(tag), { textContent }));
  const length = columns[0]?.[1].length ?? 0,
    table = add(element, "table"),
    head = add(table, "tr");
  for (const [name] of columns) add(head, "th", name);
  for (let i = 0; i < Math.min(length, MOST_ROWS); i++) {
    const row = add(table, "tr");
    for (const [, values] of columns) {
      const isFraction = typeof values[i] === "number" && !Number.isInteger(values[i]);
      add(row, "td", isFraction ? Number(values[i].toPrecision(5)) : (values[i] ?? ""));
    }
  }
  if (length > MOST_ROWS) add(element, "small", `The first ${MOST_ROWS} of ${length} rows. The CSV has them all.`);
  return { tables: () => [{ columns }] };
}
