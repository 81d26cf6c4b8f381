import { find, findAll, setText } from "./dom.js";

/** @import {Outbox} from "./worksheet-outbox.js" */

const STATES = {
  saved: "Saved",
  saving: "Saving…",
  waiting: "Offline. Kept on this device; trying again",
  refused: "Not saved",
};

/**
 * Saves answers as they are typed, and checks them when asked.
 * @param {Outbox} outbox
 * @param {() => void} changed
 */
export function bindAnswers(outbox, changed) {
  const state = find("#save-state", HTMLElement);
  outbox.onState = (name, reason) => {
    state.dataset.state = name;
    setText(state, reason ? `${STATES[name]}: ${reason}` : STATES[name]);
  };

  for (const question of findAll("form.question", HTMLFormElement)) {
    const path = question.dataset.path ?? "";
    const draft = outbox.drafts.get(path);
    // The saved answer may be the newer, if it came from another device.
    if (draft && draft.typed > Number(question.dataset.typed)) {
      fieldOf(question).value = draft.value;
      showVerdict(question, "", "");
    }
    question.addEventListener("input", () => {
      outbox.put(path, fieldOf(question).value);
      showVerdict(question, "", "");
      changed();
    });
    question.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (!question.querySelector(".check")) return;
      await check(outbox, question);
      if (question.contains(document.activeElement)) question.scrollIntoView({ block: "nearest" });
    });
  }
}

/**
 * Checks the numbers of a step that have no mark yet.
 * @param {Outbox} outbox
 * @param {HTMLElement} step
 */
export async function checkNumbers(outbox, step) {
  for (const question of findAll("form:has(.number-field)", HTMLFormElement, step)) {
    if (fieldOf(question).value.trim() && !question.querySelector(".right, .wrong")) await check(outbox, question);
  }
}

/**
 * @param {Outbox} outbox
 * @param {HTMLFormElement} question
 */
async function check(outbox, question) {
  const path = question.dataset.path ?? "";
  const { value } = fieldOf(question);
  showVerdict(question, "", "Checking…");
  // What is on this screen is what gets marked, whatever another tab has saved since.
  if (value) outbox.put(path, value);
  await outbox.flush();
  const reply = outbox.drafts.has(path) ? undefined : await outbox.ask(`${path}/check`);
  if (fieldOf(question).value !== value) return;
  if (reply?.ok) find(".verdict", HTMLElement, question).innerHTML = reply.text;
  else showVerdict(question, "problem", reply?.text ?? "Not checked yet. Your answer is kept; check it again soon.");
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
