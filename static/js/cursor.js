import { AXIS_HEIGHT } from "./time-axis.js";

/** @type {Record<string, number>} */
const KEY_PIXELS = { ArrowLeft: -2, ArrowRight: 2 };

/** A line over a chart, placed by pointer or arrow keys, at which the scopes are read. */
export class Cursor {
  /** In CSS pixels. @type {number | undefined} */
  #x;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    /** @param {PointerEvent} event */
    const follow = (event) => {
      this.#x = event.offsetX;
    };
    const hide = () => {
      this.#x = undefined;
    };
    canvas.addEventListener("pointermove", follow);
    canvas.addEventListener("pointerdown", follow);
    // A lifted finger leaves the cursor where it was.
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
    canvas.addEventListener("blur", hide);
    canvas.addEventListener("keydown", (event) => {
      if (!(event.key in KEY_PIXELS)) return;
      event.preventDefault();
      this.#x = (this.#x ?? canvas.clientWidth) + KEY_PIXELS[event.key] * (event.shiftKey ? 10 : 1);
    });
  }

  /**
   * Draws the cursor, and returns its time if it is showing.
   * @param {import("./time-axis.js").TimeAxis} axis
   */
  draw(axis) {
    if (this.#x === undefined) return undefined;
    this.#x = Math.max(axis.left, Math.min(axis.right, this.#x));
    const time = Math.min(axis.now, axis.timeAt(this.#x));
    const x = axis.x(time);
    const { surface } = axis;
    const { context, height } = surface;
    const middle = Math.min(x, surface.width - 30);
    context.fillStyle = surface.colour("accent");
    context.fillRect(x - 0.5, 0, 1, height - AXIS_HEIGHT + 3);
    context.fillRect(middle - 30, height - 15, 60, 15);
    surface.label(`${time.toFixed(3)} s`, middle, height - 7, { align: "center", colour: "on-accent", weight: 600 });
    return time;
  }
}
