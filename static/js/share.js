import { find, setText } from "./dom.js";
import { notify } from "./notice.js";

/** Fills the Share sheet when it opens, and holds the bench still meanwhile. @param {import("./bench.js").Bench} bench */
export function bindShare(bench) {
  const sheet = find("#share", HTMLElement);
  const link = find("#link", HTMLInputElement);
  const copy = find("#copy-link", HTMLButtonElement);
  const upload = find("#upload", HTMLInputElement);
  let wasRunning = false;
  let waiting = false;

  async function makeLink() {
    const response = await fetch(link.dataset.source ?? "", { method: "POST" });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    link.value = text;
    find("#link-local", HTMLElement).hidden = !["localhost", "127.0.0.1", "[::1]"].includes(new URL(text).hostname);
    copy.disabled = false;
  }

  // Only once the bench is still do the link and the downloads end at the same moment.
  function fillOncePaused() {
    if (!waiting || !bench.status.paused) return;
    waiting = false;
    makeLink().catch((error) => notify(`No link was made: ${error.message}`));
    document.body.dispatchEvent(new Event("sharing"));
  }

  let title = "";
  bench.addEventListener("status", () => {
    // Saving names the experiment, and the link and the files should carry that name.
    waiting ||= title !== bench.status.title && sheet.matches(":popover-open");
    title = bench.status.title;
    fillOncePaused();
  });
  sheet.addEventListener("toggle", () => {
    waiting = sheet.matches(":popover-open");
    if (waiting) wasRunning = !bench.status.paused;
    if (wasRunning) bench.send({ pause: waiting });
    link.value = "";
    copy.disabled = true;
    setText(copy, "Copy");
    find("#downloads", HTMLElement).replaceChildren();
    fillOncePaused();
  });
  copy.addEventListener("click", () => {
    link.select();
    // navigator.clipboard does not exist over plain http.
    setText(copy, document.execCommand("copy") ? "Copied" : "Press Ctrl+C");
  });
  // A mended file of the same name must count as a new choice.
  upload.addEventListener("click", () => {
    upload.value = "";
  });
}
