import { find, findAll, on, setText } from "./dom.js";
import { notify } from "./notice.js";

const POLL_MS = 1000;
const CALL_KEY = "computatrix-call";
const MESSAGE_KEY = "computatrix-message";

/** Keeps the class bar, and anything else with data-polls, current. Polling outlasts sleep and restarts by itself. */
export function bindClassBar() {
  const bar = find("#class-bar", HTMLElement);
  const sheet = find("#class-sheet", HTMLElement);
  const content = find("#class-sheet-content", HTMLElement);
  let answered = false;

  /** @param {boolean} evenIfEmpty someone who is in no class is asked only until the server has answered */
  function refresh(evenIfEmpty) {
    const elements = findAll("[data-polls]", HTMLElement).concat(evenIfEmpty || bar.firstElementChild ? [bar] : []);
    for (const element of elements) element.dispatchEvent(new Event("refresh"));
  }

  // By then htmx is listening.
  addEventListener("load", () => refresh(true));
  setInterval(() => document.hidden || refresh(!answered), POLL_MS);
  document.addEventListener("class-changed", () => refresh(true));
  document.addEventListener("htmx:after:settle", ({ target }) => {
    if (target === content) sheet.togglePopover(content.firstElementChild !== null);
    if (target === bar) obey(bar);
  });
  on("click", ".menu :is(a, button)", closeMenu);
  document.addEventListener("htmx:after:request", (event) => {
    const { sourceElement, response } = /** @type {CustomEvent} */ (event).detail.ctx;
    if (sourceElement === bar && response.status < 300) answered = true;
    // The bar holds such a button too, and its polls are not presses.
    const button = sourceElement.closest("[data-done]") ?? sourceElement.closest("form")?.querySelector("[data-done]");
    if (button && response.status < 300) confirmOn(button);
  });

  const message = sessionStorage.getItem(MESSAGE_KEY);
  sessionStorage.removeItem(MESSAGE_KEY);
  if (message) notify(message, "news");
}

/** @param {Element} item */
function closeMenu(item) {
  /** @type {HTMLElement} */ (item.closest("[popover]")).hidePopover();
}

/** @param {HTMLElement} button */
function confirmOn(button) {
  const label = button.textContent;
  if (label === button.dataset.done) return;
  setText(button, button.dataset.done ?? "");
  setTimeout(() => setText(button, label), 1500);
}

/** Covers the page while the class follows the teacher, and goes where the teacher has sent everyone. @param {HTMLElement} bar */
function obey(bar) {
  const following = bar.querySelector(".following") !== null;
  for (const covered of findAll("body > :is(main, header)", HTMLElement)) covered.inert = following;

  const { call, callPath, callMessage = "" } = findAll("[data-call]", HTMLElement, bar)[0]?.dataset ?? {};
  if (!call || localStorage.getItem(CALL_KEY) === call) return;
  localStorage.setItem(CALL_KEY, call);
  if (!callPath) return;
  if (location.pathname + location.search === callPath) {
    notify(callMessage, "news");
  } else {
    sessionStorage.setItem(MESSAGE_KEY, callMessage);
    location.assign(callPath);
  }
}
