import { find, on, setText } from "./dom.js";

/** @type {XMLHttpRequest | undefined} */
let sending;

on("change", "#recording-file", (input) => {
  if (!(input instanceof HTMLInputElement)) return;
  const file = input.files?.[0];
  if (!file) return;
  // A mended file of the same name must count as a new choice.
  input.value = "";
  sending?.abort();
  find("#upload-refusal", HTMLElement).hidden = true;
  if (file.size > Number(input.dataset.limit)) refuse(file, input.dataset.tooLarge ?? "");
  else send(file, input.dataset.destination ?? "");
});

/**
 * Sends the bare file, which the server reads as it arrives. Unlike fetch, XMLHttpRequest reports progress.
 * @param {File} file
 * @param {string} destination
 */
function send(file, destination) {
  const progress = find("#upload-progress", HTMLProgressElement);
  const fit = find("#fit", HTMLButtonElement);
  const request = new XMLHttpRequest();
  sending = request;
  progress.removeAttribute("value");
  progress.hidden = false;
  fit.disabled = true;
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    if (total > 0) progress.value = loaded / total;
  });
  request.addEventListener("error", () => refuse(file, "the connection was lost, or the file could not be opened"));
  request.addEventListener("load", () => {
    if (request.status !== 200) return refuse(file, request.responseText.trim());
    find("#steps [name=source][value=file]", HTMLInputElement).checked = true;
    find("#file-preview", HTMLElement).dispatchEvent(new Event("uploaded", { bubbles: true }));
  });
  request.addEventListener("loadend", () => {
    progress.hidden = true;
    fit.disabled = false;
  });
  request.open("POST", `${destination}?${new URLSearchParams({ name: file.name })}`);
  request.send(file);
}

/**
 * @param {File} file
 * @param {string} cause
 */
function refuse(file, cause) {
  const refusal = find("#upload-refusal", HTMLElement);
  setText(refusal, `${file.name} was not read: ${cause}.`);
  refusal.hidden = false;
}
