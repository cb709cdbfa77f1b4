// What the attention figure shows, and what is chosen in it. Every panel draws from this.
//
// `codes` holds whole heads from layer `data.first` on, one byte a weight.

const WINDOW = 22; // the most tokens that are labelled at full size, beside their lines
const LABELLED = 64; // the most that are labelled in a heatmap that takes the lines' room too

export function create({ range, within }) {
  return {
    data: null,
    codes: null,
    L: 0, // how many layers,
    H: 0, // heads,
    Q: 0, // queries
    K: 0, // and keys there are
    layer: 0, // with `head`, the chosen head
    head: 0,
    cell: null, // the clicked {q, k}
    hover: null, // the pointed-at {q, k}; a token alone has only one of the two
    rows: [], // the queries that have labels,
    columns: [], // and the keys
    start: 0, // the first of `rows`
    zoomed: false,

    update(data, codes, [layer, head]) {
      const [, H, Q, K] = codes.shape;
      const sameSize = Q === this.Q && K === this.K;
      const cell = data.cell && { q: data.cell[0], k: data.cell[1] };
      Object.assign(this, { data, codes, L: data.layers, H, Q, K, cell, hover: null });
      this.choose(layer, head);
      if (!sameSize) this.zoomed = Math.max(Q, K) > LABELLED;
      if (!sameSize || (cell && !this.rows.includes(cell.q))) this.centreOn(cell?.q ?? 0);
    },

    choose(layer, head) {
      [this.layer, this.head] = [within(layer, this.L), within(head, this.H)];
    },

    name() {
      const { data, layer, head } = this;
      return data.byLayer ? `After layer ${layer + 1}` : `Layer ${data.numbers[layer]}, head ${head + 1}`;
    },

    // Whether the chosen head's weights are in the browser.
    held() {
      return this.layer >= this.data.first && this.layer < this.data.first + this.codes.shape[0];
    },
    offset() {
      return ((this.layer - this.data.first) * this.H + this.head) * this.Q * this.K;
    },
    weight(q, k) {
      return this.data.levels[this.codes[this.offset() + q * this.K + k]];
    },

    // A long text is drawn whole, unless it is zoomed. If it is also labelled, it is too wide to leave room for lines.
    long() {
      return this.Q > WINDOW || this.K > WINDOW;
    },
    whole() {
      return this.long() && !this.zoomed;
    },
    labelled() {
      return this.zoomed || Math.max(this.Q, this.K) <= LABELLED;
    },
    wide() {
      return this.whole() && this.labelled();
    },

    startAt(q) {
      this.start = within(q, Math.max(1, this.Q - WINDOW + 1));
    },
    centreOn(q) {
      this.startAt(q - WINDOW / 2);
    },
    turn(pages) {
      this.startAt(this.start + pages * WINDOW);
      this.hover = null;
    },

    // A long text shows a run of queries, and the keys on which one of them puts the most weight.
    chooseWindow() {
      this.rows = range(Math.min(this.Q, WINDOW), this.start);
      const most = range(this.K).map((k) => Math.max(...this.rows.map((q) => this.weight(q, k))));
      if (this.cell) most[this.cell.k] = Infinity;
      this.columns = range(this.K)
        .sort((a, b) => most[b] - most[a])
        .slice(0, WINDOW)
        .sort((a, b) => a - b);
    },
  };
}
