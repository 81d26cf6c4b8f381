import { post } from "./post.js";

const PAUSE_MS = 300;
const RETRY_MS = 1500;
const ASKING_PATIENCE_MS = 60000;

/** @typedef {{value: string, typed: number}} Draft */
/** @typedef {"saved" | "saving" | "waiting" | "refused"} State */

/** Posts drafts to their paths, one at a time. Each stays in localStorage until the server has it. */
export class Outbox {
  /** @type {Map<string, Draft>} */
  drafts = new Map();
  /** @type {(state: State, reason?: string) => void} */
  onState = () => {};
  delivered = 0;
  #owner;
  #prefix;
  #opened;
  #clockAhead;
  #latest = 0;
  #timer = 0;
  #failing = false;
  #sending = Promise.resolve();

  /** @param {HTMLElement} page names the owner of the work, and gives the server's time */
  constructor({ dataset }) {
    this.#owner = dataset.owner ?? "";
    this.#prefix = `computatrix-draft ${this.#owner} `;
    this.#opened = Number(dataset.now);
    this.#clockAhead = Date.now() - this.#opened;
    withStorage((storage) => {
      for (const [key, text] of Object.entries(storage)) {
        if (key.startsWith(this.#prefix)) this.drafts.set(key.slice(this.#prefix.length), JSON.parse(text));
      }
    });
    addEventListener("online", () => this.flush());
    document.addEventListener("visibilitychange", () => {
      // A page that is closing cannot wait for its turn. The drafts stay, in case this fails.
      if (document.hidden) for (const [path, draft] of this.drafts) navigator.sendBeacon(path, this.#form(draft));
    });
  }

  /**
   * Returns the draft's stamp.
   * @param {string} path
   * @param {string} value
   */
  put(path, value) {
    this.#latest = Math.max(this.#latest + 1, Date.now() - this.#clockAhead);
    const draft = { value, typed: this.#latest };
    this.drafts.set(path, draft);
    withStorage((storage) => storage.setItem(this.#prefix + path, JSON.stringify(draft)));
    if (!this.#failing) this.onState("saving");
    this.#flushIn(PAUSE_MS);
    return draft.typed;
  }

  /**
   * Posts at once, with no second try.
   * @param {string} path
   * @param {Record<string, string>} fields
   */
  ask(path, fields = {}) {
    return post(path, new URLSearchParams({ owner: this.#owner, ...fields }), ASKING_PATIENCE_MS);
  }

  /** Sends everything now. What did not arrive is still in drafts. */
  flush() {
    this.#sending = this.#sending.then(() => this.#sendAll());
    return this.#sending;
  }

  /** @param {number} milliseconds */
  #flushIn(milliseconds) {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.flush();
    }, milliseconds);
  }

  async #sendAll() {
    let refusal = "";
    // In the order of typing, since turning a step freezes the predictions before it.
    for (const [path, draft] of [...this.drafts].sort(([, a], [, b]) => a.typed - b.typed)) {
      const reply = await post(path, this.#form(draft));
      if (!reply || reply.status >= 500) {
        this.#failing = true;
        this.onState("waiting");
        this.#flushIn(RETRY_MS);
        return;
      }
      if (reply.ok) this.#forget(path, draft);
      // A missing lesson may come back. An earlier page's draft for it waits in storage, and troubles nobody here.
      else if (reply.status === 404 && draft.typed < this.#opened) this.drafts.delete(path);
      else refusal = reply.text;
    }
    this.#failing = false;
    if (refusal) this.onState("refused", refusal);
    else if (this.drafts.size === 0) this.onState("saved");
  }

  /** @param {Draft} draft */
  #form({ value, typed }) {
    return new URLSearchParams({ owner: this.#owner, value, typed: String(typed) });
  }

  /**
   * Leaves alone whatever was typed, here or in another tab, while a draft was on its way.
   * @param {string} path
   * @param {Draft} draft
   */
  #forget(path, draft) {
    this.delivered++;
    if (this.drafts.get(path) === draft) this.drafts.delete(path);
    withStorage((storage) => {
      if (storage.getItem(this.#prefix + path) === JSON.stringify(draft)) storage.removeItem(this.#prefix + path);
    });
  }
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // With storage full or forbidden, drafts last as long as the page.
  }
}
