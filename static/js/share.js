import { find, setText } from "./dom.js";
import { notify } from "./notice.js";

/** Fills the Share sheet when it opens, and holds the bench still meanwhile. @param {import("./bench.js").Bench} bench */
export function bindShare(bench) {
  const sheet = find("#share", HTMLElement);
  const link = find("#link", HTMLInputElement);
  const copy = find("#copy-link", HTMLButtonElement);
  const upload = find("#upload", HTMLInputElement);
  let wasRunning = false;
  find("#link-local", HTMLElement).hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

  async function makeLink() {
    link.value = "";
    copy.disabled = true;
    setText(copy, "Copy");
    const response = await fetch(link.dataset.source ?? "", { method: "POST" });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    link.value = location.origin + text;
    copy.disabled = false;
  }

  sheet.addEventListener("toggle", () => {
    const open = sheet.matches(":popover-open");
    if (open) {
      wasRunning = !bench.status.paused;
      makeLink().catch((error) => notify(`No link was made: ${error.message}`));
      document.body.dispatchEvent(new Event("sharing"));
    }
    if (wasRunning) bench.send({ pause: open });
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
