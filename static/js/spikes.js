const ROWS = 256;

/** The latest spikes of the first lane. */
export class Spikes {
  /** @type {({row: number, pairs: Uint8Array} | undefined)[]} */
  #ring = [];

  /**
   * Reads the rest of a frame.
   * @param {DataView} data
   * @param {number} offset
   */
  read(data, offset) {
    for (let at = offset; at < data.byteLength; ) {
      const row = data.getUint32(at, true);
      const pairs = new Uint8Array(data.buffer, at + 6, 2 * data.getUint16(at + 4, true));
      this.#ring[row % ROWS] = { row, pairs };
      at += 6 + pairs.length;
    }
  }

  /**
   * Visits the spikes of the step that ended at a row, and reports whether they have arrived.
   * @param {number} row
   * @param {(cell: number, when: number) => void} visit is told when in rows
   */
  each(row, visit) {
    const kept = this.#ring[row % ROWS];
    if (kept?.row !== row) return false;
    for (let i = 0; i < kept.pairs.length; i += 2) visit(kept.pairs[i], row - 1 + kept.pairs[i + 1] / 256);
    return true;
  }
}
