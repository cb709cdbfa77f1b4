// A figure as an SVG, PNG, PDF or CSV file. paper.js makes the picture.

const SHARPNESS = 4; // pixels of a PNG to one of the page: 384 an inch
const [LONGEST, LARGEST] = [16000, 16e6]; // browsers refuse a canvas with a longer side, and Safari one with more pixels

// The "SVG" or "PNG" of a figure. For "PDF", the SVG from which io/pdf.py makes one.
export async function file(kind, figure, host, panel) {
  const { picture, paint, forPdf } = await host.load("paper");
  const made = await picture(figure, host, panel);
  if (kind !== "PNG") return new Blob([kind === "PDF" ? forPdf(made.text) : made.text], { type: "image/svg+xml" });
  const { width, height } = made;
  const scale = Math.min(SHARPNESS, LONGEST / Math.max(width, height), Math.sqrt(LARGEST / (width * height)));
  const canvas = await paint(made, scale);
  return new Promise((done) => canvas.toBlob(done));
}

// What a button under a figure does. Resolves to a sentence for the user, if there is one.
export async function save(kind, { figure, view, host, panel }) {
  const name = `${host.name}${panel && kind !== "CSV" ? `-panel-${panel}` : ""}.${kind.toLowerCase()}`;
  if (kind === "CSV") {
    const text = (await host.load("csv")).csv(await view.tables());
    return hand(new Blob(["\ufeff", text], { type: "text/csv" }), name);
  }
  const made = await file(kind, figure, host, panel);
  if (kind !== "PDF") return hand(made, name);

  const answer = await host.pdf?.(made).catch(() => null);
  if (answer?.ok) return hand(await answer.blob(), name);
  if (answer?.status === 429) return answer.text();
  // A file or a notebook has no server, and a server may lack a font. The browser can print the same page.
  print((await host.load("paper")).parse(await made.text()), name);
  return `${answer?.status === 422 ? `${await answer.text()} ` : ""}In the print dialog, choose Save as PDF.`;
}

function print(svg, name) {
  document.querySelector(".nlpviz-print")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "nlpviz-print", inert: true });
  frame.style.cssText = "position:fixed;top:0;width:0;height:0;border:0";
  frame.srcdoc = `<!doctype html><style>body { margin: 0 } body > svg { display: block } text { white-space: pre }
    @page { size: ${svg.getAttribute("width")}px ${svg.getAttribute("height")}px; margin: 0 }</style>`;
  frame.onload = () => {
    frame.contentDocument.title = name.replace(/\.pdf$/, "");
    frame.contentDocument.body.append(svg);
    frame.contentWindow.print();
  };
  document.body.append(frame);
}

export function hand(blob, download) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}
