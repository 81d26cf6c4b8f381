import { find, findAll, setText } from "./dom.js";

/** @import {Outbox} from "./worksheet-outbox.js" */

/** A verdict moves what is below it, so it waits for the click that left the field to end. */
const CLICK_MS = 300;

const STATES = {
  saved: "Saved",
  saving: "Saving…",
  waiting: "Offline. Kept on this device; trying again",
  refused: "Not saved",
};

/**
 * Saves answers as they are typed, checks them when asked or left, and takes newer ones from other devices.
 * @param {Outbox} outbox
 * @param {() => void} changed
 */
export function bindAnswers(outbox, changed) {
  const state = find("#save-state", HTMLElement);
  outbox.onState = (name, reason) => {
    state.dataset.state = name;
    setText(state, reason ? `${STATES[name]}: ${reason}` : STATES[name]);
  };

  const refresh = () => takeNewerAnswers().then(changed);

  for (const question of findAll("form.question", HTMLFormElement)) {
    const draft = outbox.drafts.get(question.dataset.path ?? "");
    // The saved answer may be the newer, if it came from another device.
    if (draft && draft.typed > Number(question.dataset.typed) && !isFrozen(question)) {
      fieldOf(question).value = draft.value;
      question.dataset.typed = String(draft.typed);
      showVerdict(question, "", "");
    }
    question.addEventListener("input", () => {
      save(outbox, question);
      showVerdict(question, "", "");
      changed();
    });
    question.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (!question.querySelector(".check")) return;
      showVerdict(question, "", "Checking…");
      // What is on this screen is what was asked about, whatever another tab has saved since.
      if (fieldOf(question).value) save(outbox, question);
      (await check(outbox, question))();
      if (question.contains(document.activeElement)) question.scrollIntoView({ block: "nearest" });
    });
    question.addEventListener("focusin", (event) => staysIn(question, event) || refresh());
    question.addEventListener("focusout", (event) => staysIn(question, event) || checkNumber(outbox, question));
  }
  addEventListener("focus", refresh);
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}

/**
 * @param {HTMLFormElement} question
 * @param {FocusEvent} event
 */
function staysIn(question, { relatedTarget }) {
  return relatedTarget instanceof Node && question.contains(relatedTarget);
}

/**
 * @param {Outbox} outbox
 * @param {HTMLFormElement} question
 */
function save(outbox, question) {
  question.dataset.typed = String(outbox.put(question.dataset.path ?? "", fieldOf(question).value));
}

/** Reads the worksheet as the server has it now. A failure leaves the page as it is. */
async function takeNewerAnswers() {
  const html = await fetch(location.pathname)
    .then((response) => response.text())
    .catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  const ownerOf = (/** @type {Document} */ root) => root.querySelector("[data-owner]")?.getAttribute("data-owner");
  if (ownerOf(page) !== ownerOf(document)) return;
  for (const saved of findAll("form.question", HTMLFormElement, page)) {
    const shown = document.getElementById(saved.id);
    if (!(shown instanceof HTMLFormElement)) continue;
    if (isFrozen(saved)) find("fieldset", HTMLFieldSetElement, shown).disabled = true;
    else if (Number(saved.dataset.typed) <= Number(shown.dataset.typed)) continue;
    shown.dataset.typed = saved.dataset.typed;
    fieldOf(shown).value = fieldOf(saved).value;
    find(".verdict", HTMLElement, shown).innerHTML = find(".verdict", HTMLElement, saved).innerHTML;
  }
}

/** @param {HTMLFormElement} question */
function isFrozen(question) {
  return question.querySelector("fieldset:disabled") !== null;
}

/** Freezes the predictions that were made in a step, as the server does. @param {HTMLElement} step */
export function freezePredictions(step) {
  for (const options of findAll("[data-prediction]:has(:checked)", HTMLFieldSetElement, step)) options.disabled = true;
}

/**
 * Checks the numbers of a step that have no mark yet.
 * @param {Outbox} outbox
 * @param {HTMLElement} step
 */
export async function checkNumbers(outbox, step) {
  for (const question of findAll("form.question", HTMLFormElement, step)) await checkNumber(outbox, question);
}

/**
 * Nobody asked for this check, so it writes nothing: the number on this screen may be stale.
 * @param {Outbox} outbox
 * @param {HTMLFormElement} question
 */
async function checkNumber(outbox, question) {
  const unmarked = question.querySelector(".number-field") && !question.querySelector(".right, .wrong");
  if (unmarked && fieldOf(question).value.trim()) setTimeout(await check(outbox, question), CLICK_MS);
}

/**
 * Returns what shows the verdict.
 * @param {Outbox} outbox
 * @param {HTMLFormElement} question
 */
async function check(outbox, question) {
  const path = question.dataset.path ?? "";
  const { value } = fieldOf(question);
  await outbox.flush();
  const reply = outbox.drafts.has(path) ? undefined : await outbox.ask(`${path}/check`, { value });
  return () => {
    if (fieldOf(question).value !== value || question.querySelector(".right")) return;
    if (reply?.ok) find(".verdict", HTMLElement, question).innerHTML = reply.text;
    else showVerdict(question, "problem", reply?.text ?? "Not checked yet. Your answer is kept; check it again soon.");
  };
}

/** @param {HTMLFormElement} question */
export function fieldOf(question) {
  return /** @type {{value: string}} */ (question.elements.namedItem("value"));
}

/**
 * @param {HTMLFormElement} question
 * @param {string} kind
 * @param {string} text
 */
function showVerdict(question, kind, text) {
  const line = Object.assign(document.createElement("p"), { className: kind, textContent: text });
  find(".verdict", HTMLElement, question).replaceChildren(...(text ? [line] : []));
}
