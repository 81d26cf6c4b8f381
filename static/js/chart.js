import { Cursor } from "./cursor.js";
import { find } from "./dom.js";
import { drawScope, ScopeList } from "./scopes.js";
import { Surface } from "./surface.js";
import { AXIS_HEIGHT, TimeAxis } from "./time-axis.js";

/** @typedef {(axis: TimeAxis, lane: import("./lane.js").Lane, top: number, height: number) => void} DrawLane */

const MARK_HEIGHT = 18;
const LABEL_HEIGHT = 15;
// A scope's height as a share of a diagram's.
const SCOPE_SHARE = 0.85;

/**
 * Draws the scrolling chart: the model's own diagram for each lane, then the scopes, with the interventions marked.
 * @param {import("./bench.js").Bench} bench
 * @param {DrawLane} [drawLane]
 */
export function bindChart(bench, drawLane) {
  const canvas = find("#chart", HTMLCanvasElement);
  const surface = new Surface(canvas);
  const cursor = new Cursor(canvas);
  const list = new ScopeList();

  bench.addEventListener("layout", () => {
    canvas.style.setProperty("--lanes", String(bench.lanes.length));
    canvas.style.setProperty("--scopes", String(bench.scopes.length));
    list.replace(bench.scopes);
  });
  bench.addEventListener("draw", () => {
    if (!surface.begin()) return;
    const { lanes, scopes } = bench;
    const axis = new TimeAxis(surface, bench.time, surface.width < 700 ? 2.5 : 6);
    const diagrams = drawLane ? lanes : [];
    const unit = (surface.height - MARK_HEIGHT - AXIS_HEIGHT) / (diagrams.length + SCOPE_SHARE * scopes.length);
    let top = MARK_HEIGHT;
    axis.drawGrid();
    for (const lane of diagrams) {
      const label = lanes.length > 1 ? LABEL_HEIGHT : 0;
      if (label) axis.drawLabel(lane.label, top);
      drawLane?.(axis, lane, top + label, unit - label);
      top += unit;
    }
    for (const scope of scopes) {
      drawScope(axis, lanes, scope, top, SCOPE_SHARE * unit);
      top += SCOPE_SHARE * unit;
    }
    axis.drawMarks(bench.marks);
    list.read(lanes, cursor.draw(axis) ?? bench.time);
  });
}
