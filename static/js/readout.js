import { findAll, setText } from "./dom.js";

/** Fills in the behaviour's name, note and measures. @param {import("./bench.js").Bench} bench */
export function bindReadout(bench) {
  bench.addEventListener("readings", () => {
    const [reading] = bench.readings;
    for (const element of findAll("[data-reading]", HTMLElement)) {
      setText(element, element.dataset.reading === "name" ? reading.name : reading.note);
    }
    for (const element of findAll("[data-measure]", HTMLElement)) {
      const value = reading.values[Number(element.dataset.measure)];
      setText(element, value?.toFixed(Number(element.dataset.decimals)) ?? "–");
    }
  });
}
