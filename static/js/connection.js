import { find, setText } from "./dom.js";
import { notify, raiseNotices } from "./notice.js";

/** @import {News} from "./protocol.js" */

const REFUSED = 4000;
// The server speaks at least every 2 s.
const SILENCE_MS = 7000;
const LONGEST_RETRY_MS = 4000;
const HIDDEN_MS = 60000;
const SEND_MS = 33;

/** A socket to the bench that reconnects by itself, and says when it is down. */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** Commands not yet sent, by what they replace. @type {Map<unknown, object>} */
  #waiting = new Map();
  #banner = find("#connection", HTMLElement);
  #failures = 0;
  #unanswered = false;
  #watchdog = 0;
  #sleep = 0;
  #sending = 0;
  #onNews;
  #onFrame;

  /**
   * @param {(news: News) => void} onNews
   * @param {(frame: ArrayBuffer) => void} onFrame
   */
  constructor(onNews, onFrame) {
    this.#onNews = onNews;
    this.#onFrame = onFrame;
    this.#open();
    // A tab left in the background lets its bench rest.
    const followVisibility = () => {
      clearTimeout(this.#sleep);
      if (document.hidden) this.#sleep = setTimeout(() => this.#close(), HIDDEN_MS);
      else if (!this.#socket) this.#open();
    };
    document.addEventListener("visibilitychange", followVisibility);
    followVisibility();
  }

  /**
   * Only a control's position waits out a disconnection: a click obeyed much later would surprise.
   * @param {object} command
   * @param {string} [control] whose later commands replace this one while it waits
   */
  send(command, control) {
    if (!control && this.#failures > 0) {
      notify("That was not done, because the server is out of reach");
      return;
    }
    this.#waiting.delete(control);
    this.#waiting.set(control ?? command, command);
    if (!this.#sending) this.#flush();
  }

  #flush() {
    this.#sending = 0;
    if (this.#socket?.readyState !== WebSocket.OPEN || this.#waiting.size === 0) return;
    for (const command of this.#waiting.values()) this.#socket.send(JSON.stringify(command));
    this.#waiting.clear();
    this.#unanswered = true;
    this.#sending = setTimeout(() => this.#flush(), SEND_MS);
  }

  #open() {
    const path = location.pathname.replace(/\/$/, "");
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}/socket${location.search}`);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onclose = (event) => this.#lost(event.code === REFUSED ? event.reason : "");
    socket.onmessage = ({ data }) => {
      this.#heard();
      if (typeof data === "string") this.#onNews(JSON.parse(data));
      else this.#onFrame(data);
    };
    this.#after(SILENCE_MS, () => this.#lost(""));
  }

  #heard() {
    this.#after(SILENCE_MS, () => this.#lost(""));
    if (this.#failures > 0) this.#show("");
    this.#failures = 0;
    this.#unanswered = false;
    if (!this.#sending) this.#flush();
  }

  /** @param {string} reason */
  #lost(reason) {
    this.#close();
    if (this.#unanswered) notify("The connection dropped, so your last change may not have arrived");
    this.#unanswered = false;
    this.#show(reason ? `Not connected: ${reason}.` : "Disconnected from the server. Reconnecting…");
    // The jitter keeps a whole class from returning in the same instant.
    const wait = Math.min(LONGEST_RETRY_MS, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#after(wait, () => this.#open());
  }

  #close() {
    clearTimeout(this.#watchdog);
    if (!this.#socket) return;
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /**
   * @param {number} ms
   * @param {() => void} act
   */
  #after(ms, act) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(act, ms);
  }

  /** @param {string} problem */
  #show(problem) {
    setText(this.#banner, problem);
    this.#banner.hidden = !problem;
    raiseNotices();
    document.body.classList.toggle("disconnected", problem !== "");
  }
}
