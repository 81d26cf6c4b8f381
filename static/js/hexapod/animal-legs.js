import { onTrunk } from "./animal-body.js";
import { fill, mirrored, stroke } from "./animal-shapes.js";

/** @typedef {import("../surface.js").Surface} Surface */
/** @typedef {import("./animal.js").LegPose} LegPose */
/** @typedef {import("./animal-body.js").Fall} Fall */
/** @typedef {import("./animal-shapes.js").Point} Point */
/** @typedef {{root: Point, hip: Point, knee: Point, ankle: Point, foot: Point}} Joints */
/** @typedef {{shape: Path2D, detail: Path2D}} Segment drawn from x = 0 to SEGMENT_LENGTH, then stretched to fit */

// The left legs, front to rear. Each knee bends one way only (1 is forward), so it cannot flip.
const BUILDS = [
  { root: { x: 15, y: 3 }, hip: { x: 15, y: 8 }, bend: -1, reach: 18.6, girth: 0.85 },
  { root: { x: 2, y: 6 }, hip: { x: 0, y: 12 }, bend: 1, reach: 18.6, girth: 1 },
  { root: { x: -19, y: 4 }, hip: { x: -23, y: 9 }, bend: 1, reach: 20, girth: 1.12 },
];
const SEGMENT_LENGTH = 8;
const STUMP_LENGTH = 5.5;

/** @type {Segment} */
const COXA = { shape: new Path2D("M0 2Q5 2.4 8.6 1.3Q10.2 0 8.6 -1.3Q5 -2.4 0 -2Z"), detail: new Path2D() };
/** @type {Segment} */
const FEMUR = {
  shape: new Path2D("M0 1Q3 2 8 .75Q9 0 8 -.75Q3 -2 0 -1Q-1 0 0 1Z"),
  detail: mirrored("M6.4 1l.9 .8"),
};
/** @type {Segment} */
const TIBIA = {
  shape: new Path2D("M0 .55L8 .65Q8.6 0 8 -.65L0 -.55Q-.6 0 0 .55Z"),
  detail: new Path2D(
    "M1.8 .5l1.1 1.2M3.8 .5l1.2 1.4M5.8 .5l1.2 1.4M7.7 .5l1.3 1.1M2.6 -.5l1.1 -1.2M4.7 -.5l1.2 -1.4M6.9 -.5l1.3 -1.3",
  ),
};
/** @type {Segment} */
const TARSUS = {
  shape: new Path2D("M0 .3L3 .5V.28L5.2 .48V.26L8 .42V-.42L5.2 -.26V-.48L3 -.28V-.5L0 -.3Z"),
  detail: new Path2D(),
};
/** @type {Segment} */
const STUMP = {
  shape: new Path2D("M0 1Q3 1.6 7 1.5L8.2 .8L7 .2L8.4 -.5L6.8 -1.5Q3 -1.6 0 -1Q-1.6 0 0 1Z"),
  detail: new Path2D(),
};
// A strap across the leg, bolted down at both ends.
const CLAMP = new Path2D("M0 -2.3V2.3");
const BOLTS = mirrored("M0 2.2v.1");

/**
 * Draws the six legs in the body frame, to lie under the trunk.
 * @param {Surface} surface
 * @param {LegPose[]} legs
 * @param {Fall} fall
 */
export function drawLegs(surface, legs, fall) {
  legs.forEach((leg, index) => {
    const build = BUILDS[index % 3];
    const { girth } = build;
    const { root, hip, knee, ankle, foot } = joints(leg, index, fall);
    if (leg.amputated) {
      const cut = onTrunk({ x: build.hip.x, y: sideOf(index) * (build.hip.y + STUMP_LENGTH) }, fall);
      drawSegment(surface, STUMP, hip, cut, girth, "limb");
    } else {
      const colour = leg.down ? "limb" : "limb-raised";
      const width = girth * sideOf(index) * (leg.down ? 1 : 1.12);
      drawShadow(surface, [hip, knee, ankle, foot], leg.down);
      drawSegment(surface, TARSUS, ankle, foot, width, colour);
      drawSegment(surface, TIBIA, knee, ankle, width, colour);
      drawSegment(surface, FEMUR, hip, knee, width, colour);
      if (leg.held) drawClamp(surface, knee, ankle);
    }
    drawSegment(surface, COXA, root, hip, girth, "shell");
  });
}

/**
 * Draws the feet as the paper does: solid when planted, hollow when lifted.
 * @param {Surface} surface
 * @param {LegPose[]} legs
 * @param {number} pixel the size of a CSS pixel in u
 */
export function drawFeet(surface, legs, pixel) {
  const size = Math.max(2.3, 7 * pixel);
  legs.forEach((leg, index) => {
    if (leg.amputated) return;
    const colour = surface.colour(index < 3 ? "left" : "right");
    const square = new Path2D();
    square.rect(leg.forward - size / 2, leg.left - size / 2, size, size);
    fill(surface.context, square, leg.down ? colour : surface.colour("panel"));
    stroke(surface.context, square, colour, 1.4 * pixel);
  });
}

/** @param {number} index */
function sideOf(index) {
  return index < 3 ? 1 : -1;
}

/**
 * The model's leg is a straight rod that stretches. Two links and a tarsus are fitted between its ends.
 * @param {LegPose} leg
 * @param {number} index
 * @param {Fall} fall
 * @returns {Joints}
 */
function joints(leg, index, fall) {
  const build = BUILDS[index % 3];
  const side = sideOf(index);
  const root = onTrunk({ x: build.root.x, y: side * build.root.y }, fall);
  const hip = onTrunk({ x: build.hip.x, y: side * build.hip.y }, fall);
  const foot = { x: leg.forward, y: leg.left };
  const span = Math.max(Math.hypot(foot.x - hip.x, foot.y - hip.y), 0.01);
  // The knee opens as the leg stretches, but never locks straight.
  const kneeOut = Math.max(Math.sqrt(Math.max(build.reach ** 2 - span ** 2, 0)) / 2, 2.2);
  /** @type {(along: number, out: number) => Point} */
  const beside = (along, out) => {
    const across = (out * build.bend * side) / span;
    return {
      x: hip.x + (foot.x - hip.x) * along + (foot.y - hip.y) * across,
      y: hip.y + (foot.y - hip.y) * along - (foot.x - hip.x) * across,
    };
  };
  return { root, hip, knee: beside(0.39, kneeOut), ankle: beside(0.75, -0.3), foot };
}

/**
 * @param {Surface} surface
 * @param {Segment} segment
 * @param {Point} from
 * @param {Point} to
 * @param {number} width as a multiple of the shape's own; negative mirrors it
 * @param {string} token
 */
function drawSegment(surface, { shape, detail }, from, to, width, token) {
  const { context } = surface;
  context.save();
  context.translate(from.x, from.y);
  context.rotate(Math.atan2(to.y - from.y, to.x - from.x));
  context.scale(Math.hypot(to.x - from.x, to.y - from.y) / SEGMENT_LENGTH, width);
  stroke(context, detail, surface.colour("limb-fine"), 0.24);
  fill(context, shape, surface.colour(token));
  stroke(context, shape, surface.colour("shell-edge"), 0.2);
  context.restore();
}

/**
 * A planted leg meets its shadow at the foot. A lifted leg floats clear of it.
 * @param {Surface} surface
 * @param {Point[]} points from hip to foot
 * @param {boolean} down
 */
function drawShadow(surface, points, down) {
  const heights = down ? [1.4, 1.6, 0.4, 0] : [1.4, 3, 3, 2.8];
  const path = new Path2D();
  for (const [i, { x, y }] of points.entries()) path.lineTo(x - 0.8 * heights[i], y - 0.6 * heights[i]);
  stroke(surface.context, path, surface.colour("animal-shadow"), 1.3);
}

/**
 * @param {Surface} surface
 * @param {Point} knee
 * @param {Point} ankle
 */
function drawClamp(surface, knee, ankle) {
  const { context } = surface;
  context.save();
  context.translate((knee.x + ankle.x) / 2, (knee.y + ankle.y) / 2);
  context.rotate(Math.atan2(ankle.y - knee.y, ankle.x - knee.x));
  stroke(context, CLAMP, surface.colour("panel"), 3.2);
  stroke(context, CLAMP, surface.colour("ink"), 2.3);
  stroke(context, BOLTS, surface.colour("panel"), 1);
  context.restore();
}
