/** @import {Lane} from "../lane.js" */
/** @import {TimeAxis} from "../time-axis.js" */

// The paper's order, from the top.
const ROWS = ["R3", "R2", "R1", "L3", "L2", "L1"];

/**
 * Draws each swing as a bar, and shades the time spent unstable.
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
  whileOff(axis, lane, "stable", (x, width) => context.fillRect(x, top, width, height));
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
    whileOff(axis, lane, `${leg}.down`, (x, width) =>
      context.roundRect(x, middle - 0.36 * pitch, width, 0.72 * pitch, 2),
    );
    context.fill();
  });
}

/**
 * Visits each visible stretch in which a flag is 0.
 * @param {TimeAxis} axis
 * @param {Lane} lane
 * @param {string} flag
 * @param {(x: number, width: number) => void} visit
 */
function whileOff(axis, lane, flag, visit) {
  const sample = lane.trace(flag);
  const last = lane.rowAt(axis.now);
  for (let row = lane.rowAt(axis.start); row <= last; row++) {
    if (sample(row) !== 0) continue;
    const from = axis.x(Math.max(axis.start, row * lane.rowSeconds));
    while (row <= last && sample(row) === 0) row++;
    visit(from, axis.x(Math.min(axis.now, row * lane.rowSeconds)) - from);
  }
}
