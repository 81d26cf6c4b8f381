import { find, findAll } from "./dom.js";

// A sensor may fire for less than a frame, so each cell glows on for a moment.
const AFTERGLOW_SECONDS = 0.06;
// Coarse steps of brightness spare the browser most repaints.
const SHADES = 10;

/**
 * Lights the circuit's cells and axons as they fire, and marks its lesions.
 * @param {import("./bench.js").Bench} bench
 * @param {SVGSVGElement} circuit
 * @param {AbortSignal} [signal] ends it, for a circuit that is redrawn
 */
export function bindCircuit(bench, circuit, signal) {
  markLesions(bench, circuit, signal);
  const cells = findAll(".cell", SVGElement, circuit).map((element) => ({
    element,
    name: element.dataset.site,
    glow: find(".glow", SVGElement, element),
    axons: findAll(`[data-from="${element.dataset.site}"]`, SVGElement, circuit),
    shade: -1,
  }));

  bench.addEventListener("glow", light, { signal });

  function light() {
    const [lane] = bench.lanes;
    for (const cell of cells.filter(({ name }) => lane.has(`${name}.firing`))) {
      const shade = Math.round(SHADES * brightness(lane, cell.name ?? "", bench.time, bench.status.paused));
      if (shade === cell.shade) continue;
      cell.shade = shade;
      cell.glow.style.fillOpacity = String(shade / SHADES);
      cell.element.classList.toggle("bright", shade > SHADES / 2);
      for (const axon of cell.axons) axon.classList.toggle("active", shade > 0);
    }
  }
}

/**
 * Marks a diagram's lesioned parts, and the sign of its synapses.
 * @param {import("./bench.js").Bench} bench
 * @param {SVGSVGElement} circuit
 * @param {AbortSignal} [signal]
 */
export function markLesions(bench, circuit, signal) {
  const parts = findAll("[data-site]", SVGElement, circuit).map((element) => ({
    element,
    name: element.dataset.site ?? "",
    label: element.ariaLabel,
    inhibits: element.classList.contains("inhibits"),
  }));
  bench.addEventListener("status", mark, { signal });
  mark();

  function mark() {
    const { lesions, values } = bench.status;
    for (const { element, name, label, inhibits } of parts) {
      const weight = values[`${name}.weight`];
      element.classList.toggle("lesioned", name in lesions);
      element.classList.toggle("inhibits", weight === undefined ? inhibits : weight < 0);
      element.ariaLabel = name in lesions ? `${label}, lesioned` : label;
    }
  }
}

/**
 * The square root lifts the low rates of slow walking into view.
 * @param {import("./lane.js").Lane} lane
 * @param {string} cell
 * @param {number} time
 * @param {boolean} exact
 */
export function brightness(lane, cell, time, exact) {
  const firing = lane.trace(`${cell}.firing`);
  const rate = Math.sqrt(lane.value(`${cell}.rate`, time));
  const now = lane.rowAt(time);
  if (exact) return rate;
  if (firing(now)) return Math.max(rate, 0.2);
  for (let row = now - 1; row >= lane.rowAt(time - AFTERGLOW_SECONDS); row--) {
    if (firing(row)) return 0.6 * (1 - ((now - row) * lane.rowSeconds) / (1.1 * AFTERGLOW_SECONDS));
  }
  return 0;
}
