import { find, on, setText } from "./dom.js";

const notice = find("#notice", HTMLElement);
const SHOWN_MS = 12000;
let timer = 0;

// A message may start with a name such as "drive", which keeps its case.
const PLAIN_START = /^(a|an|the|that|this|there|your?|no|give|every|unknown|point|line) /;

/**
 * @param {string} message
 * @param {"problem" | "news"} kind
 */
export function notify(message, kind = "problem") {
  notice.classList.toggle("news", kind === "news");
  const sentence = message.trim().replace(PLAIN_START, (word) => word[0].toUpperCase() + word.slice(1));
  setText(find("span", HTMLElement, notice), sentence.replace(/([^.?])$/, "$1."));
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
