// The attention figure's left panel: a thumbnail of every head. A click chooses one.

const TILE = 20; // the smallest thumbnail; where all heads would be smaller, some are shown at a time
const LEFT = 40;

export function create(panel, state, tools, { choose }) {
  const { TOP, BOTTOM, MUTED, TITLE, add, box, write, turned, range, within } = tools;
  const element = tools.control(panel, "All heads. Arrow keys choose one.");
  const [pagers, outline] = [add(panel, "g"), add(panel, "g", { "pointer-events": "none" })];
  let thumbnails; // a canvas with every head, one above another
  let across, down, size, side; // how many tiles there are, how far apart, and how large
  let [firstLayer, firstHead] = [0, 0];

  const layers = () => (state.data.byLayer ? range(state.L) : range(across, firstLayer));
  const heads = () => (state.data.byLayer ? [0] : range(down, firstHead));
  const showsChosen = () => layers().includes(state.layer) && heads().includes(state.head);

  function place(l, j) {
    const cell = state.data.byLayer ? [l % across, Math.floor(l / across)] : [l - firstLayer, j - firstHead];
    return cell.map((i) => i * size);
  }

  function layOut() {
    const { L, H, K } = state;
    const room = [state.wide() ? Math.max(190, Math.min(276, 790 - 12 * K)) : 276, BOTTOM - TOP];
    [across, down] = [L, H];
    if (state.data.byLayer) {
      across = Math.ceil(Math.sqrt(L * 0.75));
      down = Math.ceil(L / across);
    } else {
      if (room[1] / H < TILE) down = 12;
      if (room[0] / L < TILE) across = Math.floor(room[0] / Math.min(room[1] / down, 31));
    }
    size = Math.min(room[0] / across, room[1] / down, 84);
    side = size - (size > 34 ? 5 : 3);
  }

  // Start at this layer and head, or as near as can be.
  function turnTo(l, j) {
    const { L, H, data } = state;
    if (!data.byLayer) [firstLayer, firstHead] = [within(l, L - across + 1), within(j, H - down + 1)];
    element.replaceChildren();
    drawTiles();
    drawPagers();
    if (data.byLayer) numberTiles();
    else drawAxes();
    drawOutline();
  }

  function turnToChosen() {
    const near = (first, count, i) => (i >= first && i < first + count ? first : i - Math.floor(count / 2));
    turnTo(near(firstLayer, across, state.layer), near(firstHead, down, state.head));
  }

  function drawTiles() {
    const { L, H, data } = state;
    const [width, height] = [across * size, down * size];
    const pen = Object.assign(tools.newPen(2 * width, 2 * height), { imageSmoothingEnabled: false });
    const [w, h] = [thumbnails.width, thumbnails.height / (L * H)];
    pen.scale(2, 2);
    for (const l of layers())
      for (const j of heads()) pen.drawImage(thumbnails, 0, (l * H + j) * h, w, h, ...place(l, j), side, side);
    const part = across < L ? `${across} of ${L} layers` : down < H ? "By layer" : "All heads, by layer";
    write(element, LEFT, 10, data.byLayer ? "After each layer" : part, "start", TITLE);
    add(element, "image", { x: LEFT, y: TOP, width, height, href: pen.canvas.toDataURL() });
  }

  function drawPagers() {
    const turn = (right, lower) => () => turnTo(firstLayer + right * across, firstHead + lower * down);
    const sideways = [
      ["←", LEFT + across * size - 58, 0, 26, turn(-1, 0), "Earlier layers"],
      ["→", LEFT + across * size - 29, 0, 26, turn(1, 0), "Later layers"],
    ];
    const upright = [
      ["↑", 0, TOP, 16, turn(0, -1), "Earlier heads"],
      ["↓", 0, TOP + down * size - 24, 16, turn(0, 1), "Later heads"],
    ];
    const wanted = [...(layers().length < state.L ? sideways : []), ...(heads().length < state.H ? upright : [])];
    tools.drawButtons(pagers, wanted);
  }

  function numberTiles() {
    for (const l of layers()) write(element, LEFT + place(l)[0] + side - 4, TOP + place(l)[1] + 10, l + 1, "end");
  }

  function drawAxes() {
    const { H, data } = state;
    for (const l of layers())
      write(element, LEFT + place(l, 0)[0] + side / 2, TOP - 11, data.numbers[l], "middle", MUTED);
    for (const j of heads()) write(element, LEFT - 8, TOP + place(0, j)[1] + side / 2, j + 1, "end", MUTED);
    const title = down < H ? `${down} of ${H} heads` : data.group > 1 ? "head, by shared keys" : "head";
    const middle = TOP + (down * size) / 2;
    write(element, 7, middle, title, "middle", { ...MUTED, ...turned(7, middle, -90) });
    // A bracket joins the heads that share their keys and values.
    for (const first of range(data.group > 1 ? H / data.group : 0).map((n) => n * data.group)) {
      const count = heads().filter((j) => j >= first && j < first + data.group).length;
      const y = TOP + place(0, Math.max(first, firstHead))[1];
      const d = `M${LEFT - 1} ${y + 1}h-4v${(count - 1) * size + side - 2}h4`;
      if (count) add(element, "path", { d, fill: "none", stroke: "var(--muted)", "stroke-width": 1.5 });
    }
  }

  function drawOutline() {
    const [x, y] = place(state.layer, state.head);
    outline.replaceChildren();
    if (showsChosen()) box(outline, LEFT + x, TOP + y, side, side, { stroke: state.data.accent, "stroke-width": 2.5 });
  }

  element.onclick = (event) => {
    const at = tools.position(event);
    const [i, j] = [Math.floor((at.y - TOP) / size), Math.floor((at.x - LEFT) / size)];
    if (i >= 0 && j >= 0) choose(...(state.data.byLayer ? [i * across + j, 0] : [firstLayer + j, firstHead + i]));
  };

  return {
    // `small` holds every head, shrunk: (layer, head, query, key).
    update(small) {
      thumbnails = tools.picture(state.data, small, small.shape[3], state.L * state.H * small.shape[2]);
    },
    draw() {
      layOut();
      turnToChosen();
    },
    showChosen: () => (showsChosen() ? drawOutline() : turnToChosen()),
    move: (lower, right) => choose(state.layer + right + (state.data.byLayer ? lower * across : 0), state.head + lower),
    right: () => Math.max(150, LEFT + across * size),
  };
}
