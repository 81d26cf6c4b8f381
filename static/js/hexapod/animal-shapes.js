/** @typedef {{x: number, y: number}} Point in u; in the body frame x is forward and y is left */

export const RADIANS = Math.PI / 180;

/**
 * A shape together with its reflection in the body's midline.
 * @param {string} half SVG path data
 */
export function mirrored(half) {
  const path = new Path2D(half);
  path.addPath(new Path2D(half), new DOMMatrix().scale(1, -1));
  return path;
}

/**
 * @param {Point} point
 * @param {number} angle in radians, anticlockwise
 * @returns {Point}
 */
export function rotated({ x, y }, angle) {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string | CanvasGradient} style
 */
export function fill(context, path, style) {
  context.fillStyle = style;
  context.fill(path);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} style
 * @param {number} width
 */
export function stroke(context, path, style, width) {
  context.strokeStyle = style;
  context.lineWidth = width;
  context.stroke(path);
}
