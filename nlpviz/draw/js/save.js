// A figure as an SVG, PNG or CSV file.

const SVG = "http://www.w3.org/2000/svg";

// An <svg> from the page as a document of its own: {text, width, height}, with the theme's colours written in.
export function standalone(svg) {
  const copy = svg.cloneNode(true),
    style = getComputedStyle(svg),
    box = svg.viewBox.baseVal;
  const width = box?.width || svg.clientWidth,
    height = box?.height || svg.clientHeight;
  copy.querySelectorAll("[display=none]").forEach((hidden) => hidden.remove());
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);
  copy.setAttribute("style", `font-family:${style.fontFamily};white-space:pre`);
  for (const node of [copy, ...copy.querySelectorAll("*")])
    for (const each of node.attributes)
      if (["fill", "stroke", "style"].includes(each.name))
        each.value = each.value.replace(/var\((--\w+)\)/g, (_, name) => style.getPropertyValue(name));
  return { text: new XMLSerializer().serializeToString(copy), width, height };
}

// Pictures, each with its x and y, as one picture.
export function compose(parts, paper) {
  const width = Math.ceil(Math.max(...parts.map((part) => part.x + part.width)));
  const height = Math.ceil(Math.max(...parts.map((part) => part.y + part.height)));
  const inner = parts.map((part) => `<g transform="translate(${part.x} ${part.y})">${part.text}</g>`).join("");
  const back = paper ? `<rect width="100%" height="100%" fill="${paper}"/>` : "";
  return { text: `<svg xmlns="${SVG}" width="${width}" height="${height}">${back}${inner}</svg>`, width, height };
}

async function png({ text, width, height }) {
  const image = new Image(),
    canvas = document.createElement("canvas");
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  await image.decode();
  const scale = Math.min(3, 16000 / Math.max(width, height)); // browsers refuse larger canvases
  Object.assign(canvas, { width: width * scale, height: height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done));
}

export async function save(view, kind, host) {
  let blob;
  if (kind === "CSV")
    blob = new Blob(["\ufeff", (await host.load("csv")).csv(await view.tables())], { type: "text/csv" });
  else {
    const picture = compose([{ ...(await view.svg()), x: 0, y: 0 }], host.colour("paper"));
    blob = kind === "SVG" ? new Blob([picture.text], { type: "image/svg+xml" }) : await png(picture);
  }
  hand(blob, `${host.name}.${kind.toLowerCase()}`);
}

export function hand(blob, download) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}
