import { drawCurve, roundRange } from "../scopes.js";

/** Each torque's signal, colour and dashes. @type {[string, string, number[]][]} */
export const TORQUES = [
  ["lf", "torque-lf", [2, 2]],
  ["cerebellar", "torque-cerebellar", [6, 2]],
  ["lwpr", "torque-lwpr", []],
];

/**
 * Draws the three torques of each joint, or of the tilt joint alone where room is short.
 * @type {import("../chart.js").DrawLane}
 */
export function drawTorques(axis, lane, top, height) {
  const joints =
    height < 110
      ? [["q2", "tilt"]]
      : [
          ["q1", "pan"],
          ["q2", "tilt"],
        ];
  const band = height / joints.length;
  joints.forEach(([joint, label], i) => {
    const [low, high] = roundRange(
      axis,
      [lane],
      TORQUES.map(([name]) => `${joint}.${name}`),
    );
    const y = (/** @type {number} */ torque) =>
      top + (i + 1) * band - 7 - ((torque - low) / (high - low)) * (band - 14);
    axis.drawLevels([low, high], y);
    axis.surface.label(label, 0, top + (i + 0.5) * band, { colour: "ink", weight: 650 });
    for (const [name, colour, dashes] of TORQUES) {
      axis.surface.context.setLineDash(dashes);
      drawCurve(axis, lane, lane.trace(`${joint}.${name}`), y, colour);
    }
    axis.surface.context.setLineDash([]);
  });
}
