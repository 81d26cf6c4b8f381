// The shapes of bench/news.go.

/**
 * @typedef {object} Layout
 * @property {number} step_seconds
 * @property {number} ticks_per_row
 * @property {string[]} numbers
 * @property {string[]} levels
 * @property {string[]} flags
 * @property {string[]} curves
 */
/**
 * @typedef {object} Status
 * @property {boolean} paused
 * @property {number} speed
 * @property {string} seed
 * @property {Record<string, number>} values
 * @property {Record<string, number>} lesions
 */
/** @typedef {{at: number, label: string}} Mark */
/** @typedef {{name: string, note: string, values: (number | null)[]}} Reading */
/**
 * @typedef {object} News
 * @property {Layout} [layout]
 * @property {{from: number, list: Mark[]}} [marks]
 * @property {Status} [status]
 * @property {Reading[]} [readings]
 * @property {string} [error]
 */

export {};
