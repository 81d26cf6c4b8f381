import { Connection } from "./connection.js";
import { Lane } from "./lane.js";
import { notify } from "./notice.js";
import { Playhead } from "./playhead.js";

/** @import {Layout, Mark, News, Reading, Status} from "./protocol.js" */

/**
 * The page's copy of its bench. Events: "status" and "readings" when those
 * change, and "draw" on each animation frame once there is something to draw.
 */
export class Bench extends EventTarget {
  /** @type {Status} */
  status = { paused: false, speed: 1, seed: "", values: {}, lesions: {} };
  /** @type {Reading[]} */
  readings = [];
  /** @type {Mark[]} */
  marks = [];
  /** @type {Lane[]} */
  lanes = [];
  /** A layout takes effect with its first frame. @type {Layout | undefined} */
  #comingLayout;
  #stepSeconds = 0;
  #playhead = new Playhead();
  #connection = new Connection(
    (news) => this.#readNews(news),
    (frame) => this.#readFrame(frame),
  );

  constructor() {
    super();
    const animate = () => {
      requestAnimationFrame(animate);
      if (this.lanes.length === 0) return;
      this.#playhead.advance(this.status.paused ? 0 : this.status.speed);
      this.dispatchEvent(new Event("draw"));
    };
    animate();
  }

  /** The simulated time on show, in seconds. */
  get time() {
    return this.#playhead.time;
  }

  /**
   * @param {object} command see bench/command.go
   * @param {string} [control] whose commands supersede one another
   */
  send(command, control) {
    this.#connection.send(command, control);
  }

  /** @param {News} news */
  #readNews({ layout, marks, status, readings, error }) {
    if (error) notify(error);
    if (layout) this.#comingLayout = layout;
    if (marks) this.marks = this.marks.slice(0, marks.from).concat(marks.list);
    if (status) {
      this.status = status;
      this.dispatchEvent(new Event("status"));
    }
    if (readings) {
      this.readings = readings;
      this.dispatchEvent(new Event("readings"));
    }
  }

  /** @param {ArrayBuffer} frame */
  #readFrame(frame) {
    const layout = this.#comingLayout;
    this.#comingLayout = undefined;
    if (layout) {
      this.lanes = [new Lane(layout)];
      this.#stepSeconds = layout.step_seconds;
    }
    const data = new DataView(frame);
    const [tick, row, rows] = [0, 4, 8].map((offset) => data.getUint32(offset, true));
    const header = { time: tick * this.#stepSeconds, row, rows };
    let offset = 12;
    for (const lane of this.lanes) offset = lane.read(data, offset, header);
    this.#playhead.arrived(header.time, layout !== undefined);
  }
}
