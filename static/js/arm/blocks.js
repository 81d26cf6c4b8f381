import { markLesions } from "../circuit.js";
import { bindDiagramKeys } from "../diagram-keys.js";
import { find, findAll } from "../dom.js";

/** Makes the block diagram live: a torque's wire is as thick as its share. @param {import("../bench.js").Bench} bench */
export function bindBlocks(bench) {
  const diagram = find("#circuit", SVGSVGElement);
  markLesions(bench, diagram);
  bindDiagramKeys(bench, diagram);

  for (const badge of findAll(".badge", SVGElement, diagram)) {
    const name = badge.closest("[data-site]")?.getAttribute("data-site") ?? "";
    badge.addEventListener("click", (event) => {
      event.stopPropagation();
      bench.toggleLesion(name);
    });
  }
  const wires = findAll("[data-share]", SVGElement, diagram);
  bench.addEventListener("readings", () => {
    for (const wire of wires) {
      const share = bench.readings[0].values[Number(wire.dataset.share)] ?? 0;
      wire.style.strokeWidth = String(1.5 + 8 * share);
    }
  });
}
