import { find } from "./dom.js";
import { Surface } from "./surface.js";
import { AXIS_HEIGHT, TimeAxis } from "./time-axis.js";

/** @typedef {(axis: TimeAxis, lane: import("./lane.js").Lane, top: number, height: number) => void} DrawLane */

const MARK_HEIGHT = 18;

/**
 * Draws the scrolling chart: the model's own diagram, with the interventions marked.
 * @param {import("./bench.js").Bench} bench
 * @param {DrawLane} drawLane
 */
export function bindChart(bench, drawLane) {
  const surface = new Surface(find("#chart", HTMLCanvasElement));
  bench.addEventListener("draw", () => {
    if (!surface.begin()) return;
    const axis = new TimeAxis(surface, bench.time, surface.width < 700 ? 2.5 : 6);
    axis.drawGrid();
    drawLane(axis, bench.lanes[0], MARK_HEIGHT, surface.height - MARK_HEIGHT - AXIS_HEIGHT);
    axis.drawMarks(bench.marks);
  });
}
