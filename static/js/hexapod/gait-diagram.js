/** @import {Lane} from "../lane.js" */
/** @import {TimeAxis} from "../time-axis.js" */

// The paper's order, from the top.
const ROWS = ["R3", "R2", "R1", "L3", "L2", "L1"];

/**
 * Draws each swing as a bar and a held or missing leg as a line, and shades the time spent unstable.
 * @param {TimeAxis} axis
 * @param {Lane} lane
 * @param {number} top
 * @param {number} height
 */
export function drawGaitDiagram(axis, lane, top, height) {
  const { surface } = axis;
  const { context } = surface;
  const pitch = height / ROWS.length;
  context.fillStyle = surface.colour("danger");
  context.globalAlpha = 0.18;
  const stable = lane.trace("stable");
  const unstable = (/** @type {number} */ row) => !stable(row);
  stretches(axis, lane, unstable, (x, width) => context.fillRect(x, top, width, height));
  context.globalAlpha = 1;

  context.font = surface.font(Math.min(12, pitch), 650);
  context.textAlign = "right";
  context.textBaseline = "middle";
  ROWS.forEach((leg, row) => {
    const middle = top + (row + 0.5) * pitch;
    context.fillStyle = surface.colour("line");
    context.fillRect(axis.left, Math.round(middle), axis.right - axis.left, 1);
    context.fillStyle = surface.colour(leg[0] === "L" ? "left" : "right");
    context.fillText(leg, axis.left - 12, middle + 1);
    context.beginPath();
    const [down, held, amputated] = ["down", "held", "amputated"].map((flag) => lane.trace(`${leg}.${flag}`));
    const unused = (/** @type {number} */ row) => held(row) + amputated(row) > 0;
    const swinging = (/** @type {number} */ row) => !down(row) && !unused(row);
    stretches(axis, lane, swinging, (x, width) => context.roundRect(x, middle - 0.36 * pitch, width, 0.72 * pitch, 2));
    context.fill();
    context.fillStyle = surface.colour("danger");
    stretches(axis, lane, unused, (x, width) => context.fillRect(x, middle - 1, width, 2));
  });
}

/**
 * Visits each visible stretch of rows that meet a condition.
 * @param {TimeAxis} axis
 * @param {Lane} lane
 * @param {(row: number) => boolean} holds
 * @param {(x: number, width: number) => void} visit
 */
function stretches(axis, lane, holds, visit) {
  const last = lane.rowAt(axis.now);
  for (let row = lane.rowAt(axis.start); row <= last; row++) {
    if (!holds(row)) continue;
    const from = axis.x(Math.max(axis.start, row * lane.rowSeconds));
    while (row <= last && holds(row)) row++;
    visit(from, axis.x(Math.min(axis.now, row * lane.rowSeconds)) - from);
  }
}
