// Sketches cheap enough to draw for a whole class. Each reads its page's Glanced signals, in their order.

/** @import {Surface} from "./surface.js" */

const RADIANS = Math.PI / 180;
const HIPS = [15, 0, -23];

/** @type {Record<string, (surface: Surface, signals: number[], behaviour: string) => void>} */
export const THUMBNAILS = {
  hexapod(surface, signals, behaviour) {
    surface.context.scale(1.45, 1.45);
    for (let leg = 0; leg < 6; leg++) {
      const [forward, left, down, amputated] = [0, 6, 12, 18].map((first) => signals[first + leg]);
      if (amputated) continue;
      line(surface, "line-strong", 2, [HIPS[leg % 3], 0], [forward, -left]);
      if (down) disc(surface, leg < 3 ? "left" : "right", forward, -left, 3.2);
    }
    const shell = behaviour === "fallen" ? "danger" : "excite";
    line(surface, shell, 17, [-22, 0], [10, 0]);
    disc(surface, shell, 23, 0, 6);
    for (const side of [-1, 1]) line(surface, shell, 1, [26, 2 * side], [50, 16 * side]);
  },
  animal(surface, [x, y, heading, energy, ...things], behaviour) {
    const { context } = surface;
    context.scale(0.1, -0.1);
    context.strokeStyle = surface.colour("line-strong");
    context.lineWidth = 14;
    context.strokeRect(-478, -451, 956, 902);
    for (let i = 0; i < 18; i += 3)
      disc(surface, "right", things[i], things[i + 1], Math.sqrt(things[i + 2] / Math.PI));
    for (let i = 18; i < things.length; i += 5) {
      if (things[i]) line(surface, "ink", 16, [things[i + 1], things[i + 2]], [things[i + 3], things[i + 4]]);
    }
    if (energy > 0) line(surface, "accent", 40, [550, -430], [550, -430 + 0.86 * Math.min(energy, 999)]);
    const shell = behaviour === "fallen" || behaviour === "dead" ? "danger" : "excite";
    const head = along([x, y], heading, 35);
    line(surface, shell, 60, along([x, y], heading, -35), head);
    for (const side of [-30, 30]) line(surface, shell, 10, head, along(head, heading + side, 100));
  },
  pacemaker(surface, [rate]) {
    disc(surface, "line-strong", 0, 0, 32);
    disc(surface, rate > 0 ? "glow" : "panel", 0, 0, 28);
  },
  reflex(surface, [flexion, response]) {
    const knee = /** @type {[number, number]} */ ([20, -38]);
    const ankle = along(knee, 108 + flexion, 58);
    line(surface, "right", 13, knee, along(knee, 168, 66));
    line(surface, "excite", 4, knee, ankle);
    line(surface, "ink", 4, ankle, along(ankle, 76 + flexion - 55 * response, 22));
  },
  arm(surface, [pan, tilt, wantedPan, wantedTilt]) {
    disc(surface, "line-strong", 1.4 * wantedPan, -1.4 * wantedTilt, 9);
    disc(surface, "panel", 1.4 * wantedPan, -1.4 * wantedTilt, 7);
    line(surface, "line-strong", 16, [-50, 40], [-50, 0]);
    line(surface, "excite", 7, [-50, 0], [1.4 * pan, -1.4 * tilt]);
    disc(surface, "accent", 1.4 * pan, -1.4 * tilt, 5);
  },
};

/**
 * @param {[number, number]} from
 * @param {number} degrees
 * @param {number} length
 * @returns {[number, number]}
 */
function along([x, y], degrees, length) {
  return [x + length * Math.cos(degrees * RADIANS), y + length * Math.sin(degrees * RADIANS)];
}

/** @type {(surface: Surface, colour: string, width: number, from: [number, number], to: [number, number]) => void} */
function line(surface, colour, width, from, to) {
  surface.context.strokeStyle = surface.colour(colour);
  surface.context.lineWidth = width;
  surface.context.stroke(new Path2D(`M${from}L${to}`));
}

/** @type {(surface: Surface, colour: string, x: number, y: number, radius: number) => void} */
function disc(surface, colour, x, y, radius) {
  surface.context.fillStyle = surface.colour(colour);
  surface.context.beginPath();
  surface.context.arc(x, y, radius, 0, 2 * Math.PI);
  surface.context.fill();
}
