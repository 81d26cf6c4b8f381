import { find, on, setText } from "./dom.js";

const notice = find("#notice", HTMLElement);
const SHOWN_MS = 12000;
let timer = 0;

/** Messages start with names such as "drive", so only the full stop is added. @param {string} message */
export function notify(message) {
  setText(find("span", HTMLElement, notice), message.trim().replace(/([^.?])$/, "$1."));
  notice.hidden = false;
  raiseNotices();
  clearTimeout(timer);
  timer = setTimeout(dismiss, SHOWN_MS);
}

/** Puts the notices above any open sheet. */
export function raiseNotices() {
  const notices = find(".notices", HTMLElement);
  notices.hidePopover();
  notices.showPopover();
}

export function dismiss() {
  notice.hidden = true;
}

on("click", "#notice button", dismiss);
document.addEventListener("htmx:response:error", (event) => notify(/** @type {CustomEvent} */ (event).detail.ctx.text));
