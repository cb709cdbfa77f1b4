// Figures side by side or stacked. A click says which panel it came from.

export async function render(element, data, host) {
  const row = element.appendChild(document.createElement("div"));
  let views = [],
    count,
    stacked;
  const isShown = (i) => !host.panel() || host.panel() === i + 1;

  async function update({ figures, widths, stacked: down }) {
    [stacked, count] = [down, figures.length];
    row.className = stacked ? "nlpviz-panels nlpviz-stacked" : "nlpviz-panels";
    while (row.children.length < figures.length) row.append(document.createElement("div"));
    [...row.children].forEach((cell, i) => {
      cell.hidden = i >= count || !(isShown(i) || host.forFile); // in a file, a panel keeps its own width
      cell.style.flexGrow = widths[i] ? (100 * widths[i]) / Math.max(...widths) : 1;
    });
    views = await Promise.all(
      [...figures.keys()].filter(isShown).map((panel) =>
        host.mount(row.children[panel], figures[panel], {
          place: `${host.place ?? ""}${panel + 1}`,
          pick: (event) => host.pick({ panel, ...event }),
          panel: () => 0,
        }),
      ),
    );
  }
  await update(data);

  return {
    update,
    panels: () => count,
    step: (index) => views.forEach((view) => view.step?.(index)),
    async svg() {
      let offset = 0;
      const parts = (await Promise.all(views.map((view) => view.svg()))).map((part) => {
        const at = offset;
        offset += 16 + (stacked ? part.height : part.width);
        return { ...part, x: stacked ? 0 : at, y: stacked ? at : 0 };
      });
      return (await host.load("paper")).compose(parts);
    },
    tables: async () => (await Promise.all(views.map((view) => view.tables()))).flat(),
  };
}
