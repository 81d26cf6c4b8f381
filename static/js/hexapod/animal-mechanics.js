import { fill, stroke } from "./animal-shapes.js";

/** @typedef {import("../surface.js").Surface} Surface */
/** @typedef {import("./animal.js").LegPose} LegPose */
/** @typedef {import("./animal-shapes.js").Point} Point */

const DISC = new Path2D("M1 0A1 1 0 0 0 -1 0A1 1 0 0 0 1 0Z");
const QUARTERS = new Path2D("M0 0H1A1 1 0 0 1 0 1ZM0 0H-1A1 1 0 0 1 0 -1Z");
const ARROW = new Path2D("M0 0L-4.6 3.4V1.3H-11V-1.3H-4.6V-3.4Z");

/**
 * The convex hull of the planted feet. With fewer than three it is a line, or nothing.
 * @param {LegPose[]} legs
 */
export function supportPolygon(legs) {
  const feet = legs
    .filter((leg) => leg.down && !leg.amputated)
    .map((leg) => ({ x: leg.forward, y: leg.left }))
    .sort((a, b) => a.x - b.x || a.y - b.y);
  const path = new Path2D();
  for (const { x, y } of [...halfHull(feet), ...halfHull([...feet].reverse())]) path.lineTo(x, y);
  // Closing a line would retrace it and fill the gaps between its dashes.
  if (feet.length > 2) path.closePath();
  return path;
}

/** @param {Point[]} sorted one side of Andrew's monotone chain, without its last point */
function halfHull(sorted) {
  /** @type {Point[]} */
  const chain = [];
  for (const point of sorted) {
    while (chain.length > 1) {
      const [a, b] = chain.slice(-2);
      if ((b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x)) break;
      chain.pop();
    }
    chain.push(point);
  }
  return chain.slice(0, -1);
}

/**
 * The wash goes under the animal, whose colours it would muddy.
 * @param {Surface} surface
 * @param {Path2D} polygon
 * @param {boolean} stable
 */
export function drawSupportArea(surface, polygon, stable) {
  const { context } = surface;
  context.globalAlpha = 0.12;
  fill(context, polygon, surface.colour(stable ? "accent" : "danger"));
  context.globalAlpha = 1;
}

/**
 * @param {Surface} surface
 * @param {Path2D} polygon
 * @param {boolean} stable
 * @param {number} pixel the size of a CSS pixel in u
 */
export function drawSupportEdge(surface, polygon, stable, pixel) {
  const { context } = surface;
  const width = stable ? 1.4 : 2;
  context.save();
  // The casing keeps the line readable where it crosses the shell.
  context.globalAlpha = stable ? 0.6 : 0.85;
  stroke(context, polygon, surface.colour("panel"), (width + 1.6) * pixel);
  context.globalAlpha = 1;
  if (!stable) context.setLineDash([5 * pixel, 6 * pixel]);
  stroke(context, polygon, surface.colour(stable ? "accent" : "danger"), width * pixel);
  context.restore();
}

/**
 * @param {Surface} surface
 * @param {number} pixel the size of a CSS pixel in u
 */
export function drawCentreOfMass(surface, pixel) {
  const { context } = surface;
  const radius = Math.max(1.8, 5 * pixel);
  context.save();
  context.scale(radius, radius);
  stroke(context, DISC, surface.colour("shell-gloss"), 0.55);
  fill(context, DISC, surface.colour("shell-gloss"));
  fill(context, QUARTERS, surface.colour("shell-edge"));
  stroke(context, DISC, surface.colour("shell-edge"), 0.16);
  context.restore();
}

/**
 * @param {Surface} surface
 * @param {number} push in u/s
 */
export function drawPush(surface, push) {
  if (!push) return;
  const { context } = surface;
  context.save();
  context.translate(push > 0 ? -34 : 35, 0);
  context.scale(Math.sign(push), 1);
  stroke(context, ARROW, surface.colour("panel"), 1);
  fill(context, ARROW, surface.colour("ink"));
  context.restore();
}
