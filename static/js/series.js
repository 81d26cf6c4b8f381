/** Slow signals over the whole experiment, for each lane. */
export class Series {
  /** @type {number[][]} */
  #lanes = [];
  /** @type {string[]} */
  #names = [];
  /** The time between samples. Sample 0 comes at this time. */
  seconds = 1;

  /** @param {import("./protocol.js").Layout} layout */
  follow(layout) {
    this.#names = layout.series;
    this.seconds = layout.series_seconds;
  }

  /** @param {{replace: boolean, lanes: (number[] | null)[]}} news */
  add({ replace, lanes }) {
    this.#lanes = lanes.map((values, lane) => (replace ? [] : this.#lanes[lane]).concat(values ?? []));
  }

  /** How many samples there are up to a time. @param {number} time */
  countAt(time) {
    return Math.min((this.#lanes[0]?.length ?? 0) / this.#names.length, Math.floor(time / this.seconds + 1e-6));
  }

  /**
   * @param {number} lane
   * @param {string} name
   * @returns {(sample: number) => number}
   */
  of(lane, name) {
    const values = this.#lanes[lane] ?? [];
    const place = this.#names.indexOf(name);
    return (sample) => values[sample * this.#names.length + place];
  }
}
