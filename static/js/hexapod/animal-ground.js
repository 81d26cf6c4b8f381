import { RADIANS, rotated } from "./animal-shapes.js";

/** @typedef {import("../surface.js").Surface} Surface */
/** @typedef {import("./animal.js").Pose} Pose */
/** @typedef {{x: number, y: number, heading: number, left: boolean, lastDown: number}} Print */

const GRID = 10;
const TILE = 70;
const FADE_SECONDS = 4;
const MOST_PRINTS = 96;
// A foot that moves further than this between two pictures took a whole step unseen.
const LONGEST_SLIDE = 3;

// A bare grid seems to stand still or run backwards at some speeds. Irregular grit does not.
const GRIT = Array.from({ length: 46 }, (_, i) => ({
  x: scatter(i + 1) * TILE,
  y: scatter(i + 101) * TILE,
  size: 0.22 + 0.5 * scatter(i + 201) ** 2,
}));

/** @param {number} index gives a fixed, random-looking number from 0 to 1 */
function scatter(index) {
  return Math.abs(Math.sin(index * 12.9898) * 43758.5453) % 1;
}

/**
 * Draws in world axes with the animal at the origin: a canvas has too little precision for its true position.
 * @param {Surface} surface
 * @param {Pose} pose
 * @param {{left: number, right: number, bottom: number, top: number}} view in u from the animal
 */
export function drawGround(surface, pose, { left, right, bottom, top }) {
  const { context } = surface;
  context.save();
  context.globalAlpha = 0.55;
  context.fillStyle = surface.colour("line");
  for (let x = lineBefore(left, pose.x, GRID); x < right; x += GRID) context.fillRect(x, bottom, 0.2, top - bottom);
  for (let y = lineBefore(bottom, pose.y, GRID); y < top; y += GRID) context.fillRect(left, y, right - left, 0.2);
  context.globalAlpha = 0.3;
  context.fillStyle = surface.colour("line-strong");
  for (let x = lineBefore(left, pose.x, TILE); x < right; x += TILE) {
    for (let y = lineBefore(bottom, pose.y, TILE); y < top; y += TILE) {
      for (const grain of GRIT) context.fillRect(x + grain.x, y + grain.y, grain.size, grain.size);
    }
  }
  context.restore();
}

/**
 * The last line of a lattice fixed to the world before an edge of the view. Both are measured from the animal.
 * @param {number} edge
 * @param {number} position of the animal in the world
 * @param {number} spacing
 */
function lineBefore(edge, position, spacing) {
  return Math.floor((position + edge) / spacing) * spacing - position;
}

/** The marks that feet leave. They age in simulated time, so a paused picture keeps them. */
export class Footprints {
  /** @type {Print[]} */
  #prints = [];
  /** @type {(Print | undefined)[]} by leg */
  #underfoot = [];
  #time = 0;

  /** @param {Pose} pose */
  record(pose) {
    if (pose.time < this.#time) {
      this.#prints = this.#prints.filter((print) => print.lastDown <= pose.time);
      this.#underfoot = [];
    }
    this.#time = pose.time;
    pose.legs.forEach((leg, index) => {
      if (!leg.down || leg.amputated) {
        this.#underfoot[index] = undefined;
        return;
      }
      const offset = rotated({ x: leg.forward, y: leg.left }, pose.heading * RADIANS);
      const now = { x: pose.x + offset.x, y: pose.y + offset.y, heading: pose.heading, lastDown: pose.time };
      const print = this.#underfoot[index];
      if (print && Math.hypot(now.x - print.x, now.y - print.y) < LONGEST_SLIDE) {
        Object.assign(print, now);
        return;
      }
      const fresh = { ...now, left: index < 3 };
      this.#underfoot[index] = fresh;
      if (this.#prints.push(fresh) > MOST_PRINTS) this.#prints.shift();
    });
  }

  /**
   * Draws in the same axes as the ground.
   * @param {Surface} surface
   * @param {Pose} pose
   */
  draw(surface, pose) {
    const { context } = surface;
    for (const print of this.#prints) {
      const freshness = 1 - (pose.time - print.lastDown) / FADE_SECONDS;
      if (freshness <= 0) continue;
      context.save();
      context.translate(print.x - pose.x, print.y - pose.y);
      context.rotate(print.heading * RADIANS);
      context.globalAlpha = 0.3 * freshness ** 2;
      context.fillStyle = surface.colour(print.left ? "left" : "right");
      context.fillRect(-0.9, -0.9, 1.8, 1.8);
      context.restore();
    }
  }
}
