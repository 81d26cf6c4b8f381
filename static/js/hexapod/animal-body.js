import { fill, mirrored, RADIANS, rotated, stroke } from "./animal-shapes.js";

/** @typedef {import("../surface.js").Surface} Surface */
/** @typedef {import("./animal-shapes.js").Point} Point */
/** @typedef {{amount: number, side: number}} Fall amount runs from 0 to 1; side is 1 to the left, -1 to the right */

const HEAD = new Path2D("M21 5.2C25.5 6.2 29.4 4 29.4 0C29.4 -4 25.5 -6.2 21 -5.2Z");
const EYES = mirrored("M23.6 5.5C26 5.9 28 4.4 28.1 2.7C27.3 1.5 24.6 1.7 23.6 3.2Z");
const EYE_GLINTS = mirrored("M25.3 4.4Q26.3 4.3 26.9 3.5");
const EYE_CROSSES = mirrored("M24.7 2.3l2.3 2.3m0 -2.3l-2.3 2.3");
const PALPS = mirrored("M28.6 1l2.3 .9l1.2 -.7");
const PRONOTUM = new Path2D(
  "M24 0C24 5 19.5 9.3 14.6 9.7C11 10 9.4 5 9.2 0C9.4 -5 11 -10 14.6 -9.7C19.5 -9.3 24 -5 24 0Z",
);
// The species' mark: two dark lobes inside a pale rim.
const LOBES = new Path2D(
  "M20.9 0C23 2.6 19.4 7 15.6 7.3C12.4 7.5 11.2 3 13.2 0C11.2 -3 12.4 -7.5 15.6 -7.3C19.4 -7 23 -2.6 20.9 0Z",
);
const PRONOTUM_GLOSS = new Path2D("M20.4 2.4C19.6 4.6 17.2 6.2 14.8 6C16.8 5 18.8 4 20.4 2.4Z");
const ABDOMEN = new Path2D(
  "M13 6C4 10.6 -8 11.4 -17 10C-25 8.6 -30.6 4.6 -32 0C-30.6 -4.6 -25 -8.6 -17 -10C-8 -11.4 4 -10.6 13 -6Z",
);
const SEGMENTS = new Path2D(
  [
    [4, 9.2],
    [-1.5, 10.2],
    [-6.5, 10.6],
    [-11, 10.5],
    [-15.2, 10.1],
    [-19, 9.4],
    [-22.4, 8.3],
    [-25.4, 6.8],
    [-28, 5],
  ]
    .map(([x, y]) => `M${x} ${y}Q${x - 3} 0 ${x} ${-y}`)
    .join(""),
);
const CERCI = mirrored("M-27.4 4.6C-29.6 7.2 -32.6 8.2 -36 8.4C-33.6 6.2 -31.6 4 -29 2.8Z");
const CERCUS_RINGS = mirrored("M-29.5 6.3l-1.3 -2.2M-31.2 7.2l-1.1 -1.9M-33 7.9l-.8 -1.3");
const WING = new Path2D(
  "M13 7.4C9 11 2 12 -4 11.8C-14 11.4 -24 8.8 -27.6 5C-29 3.2 -27 1.6 -23.6 1C-14 -.8 -2 -1.6 6 -.6L13 2Z",
);
const VEINS = new Path2D(
  "M11 6.6C2 10 -12 9.6 -25 5.6M11 6C0 8 -13 7 -26.4 3.6M-3 7.1C-10 6 -17 4 -23 2.2" +
    "M10 5C6 5 2 3.6 -1 1.4M10 4Q6 3.4 3.4 1M-6 4.2Q-12 2.8 -16 1.2" +
    "M5 8.2l-5 2.9M0 8.8l-5.4 2.3M-5 8.8l-5.4 1.7M-10 8.5l-5.2 1.1M-15 7.9l-4.6 .4",
);
const WING_FOLD = new Path2D("M11 6C4 7.4 -3 4.6 -6.6 -.6");
const WING_GLOSS = new Path2D("M8.4 7.2C1 10 -10 9.4 -19 6.6C-9 7.8 0 7.8 8.4 7.2Z");
const WING_HINGE = { x: 11, y: 5 };

const ANTENNA_JOINTS = 40;
const ANTENNA_LENGTH = 45;
const FALL_TURN = 17 * RADIANS;
const FALL_SHIFT = 2.5;
const FALL_FORESHORTENING = 0.14;

/**
 * Where a point of the trunk lies once the trunk has keeled over.
 * @param {Point} point
 * @param {Fall} fall
 * @returns {Point}
 */
export function onTrunk(point, { amount, side }) {
  const { x, y } = rotated({ x: point.x, y: point.y * (1 - FALL_FORESHORTENING * amount) }, FALL_TURN * amount * side);
  return { x, y: y + FALL_SHIFT * amount * side };
}

/**
 * The same movement as onTrunk, for a canvas.
 * @param {CanvasRenderingContext2D} context
 * @param {Fall} fall
 */
function keelOver(context, { amount, side }) {
  context.translate(0, FALL_SHIFT * amount * side);
  context.rotate(FALL_TURN * amount * side);
  context.scale(1, 1 - FALL_FORESHORTENING * amount);
}

const TRUNK = { x: -40, y: -16, width: 76, height: 32 };

/** Everything but the legs, drawn in the body frame. */
export class Body {
  #surface;
  /** @type {{theme: string, wing: CanvasGradient, rim: CanvasGradient, lobes: CanvasGradient} | undefined} */
  #shading;
  /** @type {{key: string, picture: HTMLCanvasElement} | undefined} */
  #trunk;

  /** @param {Pick<Surface, "context" | "colour">} surface */
  constructor(surface) {
    this.#surface = surface;
  }

  /** @param {Fall} fall */
  drawShadow(fall) {
    const { context } = this.#surface;
    const shade = this.#surface.colour("animal-shadow");
    context.save();
    keelOver(context, fall);
    // Two offset copies pass for a blur, which would be costly.
    for (const drop of [1.2, 0.9]) {
      context.translate(-0.6, -drop * (1 - 0.6 * fall.amount));
      for (const part of [ABDOMEN, PRONOTUM, HEAD]) fill(context, part, shade);
    }
    context.restore();
  }

  /**
   * @param {number} time in s, for the antennae
   * @param {Fall} fall
   * @param {{reach: number[], girth: number}} antennae the share of the left and right that a wall leaves, and how
   *   much to thicken them in a small picture
   */
  draw(time, fall, antennae = { reach: [1, 1], girth: 0 }) {
    const { context } = this.#surface;
    context.save();
    keelOver(context, fall);
    for (const side of [-1, 1]) {
      const whip = antenna(side, time, fall, antennae.reach[side > 0 ? 0 : 1], antennae.girth);
      fill(context, whip, this.#surface.colour("limb-fine"));
    }
    if (fall.amount > 0) this.#drawTrunk(fall);
    else context.drawImage(this.#uprightTrunk(), TRUNK.x, TRUNK.y, TRUNK.width, TRUNK.height);
    context.restore();
  }

  /** @param {Fall} fall */
  #drawTrunk(fall) {
    this.#drawAbdomen();
    for (const side of [-1, 1]) this.#drawWing(side, fall);
    this.#drawHead(fall);
    this.#drawPronotum();
  }

  /** A picture of the trunk, painted once for each size and theme, since its gradients are costly. */
  #uprightTrunk() {
    const { a, b } = this.#surface.context.getTransform();
    // Spare pixels keep it sharp when it is turned.
    const scale = Math.ceil(2 * 1.5 * Math.hypot(a, b)) / 2;
    const key = scale + this.#surface.colour("shell");
    if (this.#trunk?.key === key) return this.#trunk.picture;
    const picture = Object.assign(document.createElement("canvas"), {
      width: TRUNK.width * scale,
      height: TRUNK.height * scale,
    });
    const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
    context.setTransform(scale, 0, 0, scale, -TRUNK.x * scale, -TRUNK.y * scale);
    context.lineCap = "round";
    context.lineJoin = "round";
    new Body({ context, colour: (token) => this.#surface.colour(token) }).#drawTrunk({ amount: 0, side: 1 });
    this.#trunk = { key, picture };
    return picture;
  }

  #drawAbdomen() {
    const surface = this.#surface;
    const { context } = surface;
    const edge = surface.colour("shell-edge");
    fill(context, CERCI, surface.colour("limb"));
    stroke(context, CERCI, edge, 0.22);
    stroke(context, CERCUS_RINGS, edge, 0.18);
    fill(context, ABDOMEN, surface.colour("shell-light"));
    stroke(context, SEGMENTS, surface.colour("shell-deep"), 0.6);
    stroke(context, ABDOMEN, edge, 0.3);
  }

  /**
   * @param {number} side
   * @param {Fall} fall
   */
  #drawWing(side, fall) {
    const surface = this.#surface;
    const { context } = surface;
    context.save();
    context.scale(1, side);
    context.translate(WING_HINGE.x, WING_HINGE.y);
    context.rotate(-fall.amount * (side === fall.side ? 15 : 9) * RADIANS);
    context.translate(-WING_HINGE.x, -WING_HINGE.y);
    // The segments show faintly through the wing.
    context.globalAlpha = 0.9;
    fill(context, WING, this.#shades().wing);
    context.globalAlpha = 0.35;
    stroke(context, VEINS, surface.colour("shell-pale"), 0.16);
    context.globalAlpha = side > 0 ? 0.3 : 0.1;
    fill(context, WING_GLOSS, surface.colour("shell-gloss"));
    context.globalAlpha = 0.55;
    stroke(context, WING_FOLD, surface.colour("shell-edge"), 0.25);
    context.globalAlpha = 1;
    stroke(context, WING, surface.colour("shell-edge"), 0.3);
    context.restore();
  }

  /** @param {Fall} fall */
  #drawHead(fall) {
    const surface = this.#surface;
    const { context } = surface;
    const edge = surface.colour("shell-edge");
    stroke(context, PALPS, surface.colour("limb"), 0.5);
    fill(context, HEAD, surface.colour("shell"));
    stroke(context, HEAD, edge, 0.3);
    // The rim keeps the eyes from sinking into a dark ground.
    stroke(context, EYES, surface.colour("limb-fine"), 0.5);
    fill(context, EYES, edge);
    stroke(context, fall.amount > 0.5 ? EYE_CROSSES : EYE_GLINTS, surface.colour("shell-gloss"), 0.45);
  }

  #drawPronotum() {
    const surface = this.#surface;
    const { context } = surface;
    const { rim, lobes } = this.#shades();
    fill(context, PRONOTUM, rim);
    stroke(context, PRONOTUM, surface.colour("shell-edge"), 0.35);
    stroke(context, LOBES, surface.colour("shell-light"), 0.9);
    fill(context, LOBES, lobes);
    context.globalAlpha = 0.35;
    fill(context, PRONOTUM_GLOSS, surface.colour("shell-gloss"));
    context.globalAlpha = 1;
  }

  /** The gradients, made once for each theme. */
  #shades() {
    const surface = this.#surface;
    const theme = surface.colour("shell");
    if (this.#shading?.theme === theme) return this.#shading;
    const { context } = surface;
    /** @type {(gradient: CanvasGradient, stops: Record<string, number>) => CanvasGradient} */
    const shade = (gradient, stops) => {
      for (const [token, offset] of Object.entries(stops)) gradient.addColorStop(offset, surface.colour(token));
      return gradient;
    };
    this.#shading = {
      theme,
      wing: shade(context.createRadialGradient(12, 0, 0, 6, -4, 40), {
        "shell-deep": 0.12,
        shell: 0.5,
        "shell-light": 1,
      }),
      rim: shade(context.createRadialGradient(17, 0, 0, 16.6, 0, 11), { "shell-pale": 0.62, "shell-light": 1 }),
      lobes: shade(context.createRadialGradient(17.5, 2.5, 0, 17, 1, 8), { shell: 0, "shell-deep": 1 }),
    };
    return this.#shading;
  }
}

/**
 * A tapering whip. A wave runs out along it while the animal stands; after a fall it lies limp and curled.
 * @param {number} side
 * @param {number} time in s
 * @param {Fall} fall
 * @param {number} reach as a share of its length
 * @param {number} girth added, in u
 */
function antenna(side, time, fall, reach, girth) {
  const step = (reach * ANTENNA_LENGTH) / ANTENNA_JOINTS;
  const path = new Path2D();
  /** @type {Point[]} */
  const wayBack = [];
  let x = 28;
  let y = 1.9;
  for (let joint = 0; joint <= ANTENNA_JOINTS; joint++) {
    const along = joint / ANTENNA_JOINTS;
    const sway = 5 * Math.sin(time * 2.1 + side - 2.4 * along) + 2.5 * Math.sin(time * 3.4 + 2 * side - 3 * along);
    const alert = 17 + 30 * along + 10 * along ** 3 + sway;
    const limp = side === fall.side ? 10 - 60 * along + 250 * along ** 3 : 50 - 70 * along + 260 * along ** 3;
    const angle = (alert + (limp - alert) * fall.amount) * RADIANS;
    const half = rotated({ x: 0, y: 0.1 + girth / 2 + 0.36 * (1 - along) ** 2 }, angle);
    path.lineTo(x + half.x, side * (y + half.y));
    wayBack.push({ x: x - half.x, y: side * (y - half.y) });
    x += step * Math.cos(angle);
    y += step * Math.sin(angle);
  }
  for (const point of wayBack.reverse()) path.lineTo(point.x, point.y);
  return path;
}
