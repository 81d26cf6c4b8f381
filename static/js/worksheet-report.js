// The list of lessons and the report. Both first deliver what a worksheet left unsent.
import { findAll, on } from "./dom.js";
import { Outbox } from "./worksheet-outbox.js";

for (const page of findAll("[data-owner]", HTMLElement)) {
  const outbox = new Outbox(page);
  if (outbox.drafts.size === 0) continue;
  outbox.onState = (state) => state === "saved" && outbox.delivered > 0 && location.reload();
  outbox.flush();
}

on("click", "#print", async () => {
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  print();
});
