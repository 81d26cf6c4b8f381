import { markLesions } from "./circuit.js";
import { bindDiagramKeys } from "./diagram-keys.js";
import { find, findAll } from "./dom.js";

/** Makes a block diagram live: wires thicken with their shares, and blocks glow. @param {import("./bench.js").Bench} bench */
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
  const glows = findAll("[data-glow]", SVGElement, diagram);
  bench.addEventListener("glow", () => {
    for (const glow of glows) {
      const level = Math.abs(bench.lanes[0].value(glow.dataset.glow ?? "", bench.time));
      glow.style.fillOpacity = (0.6 * Math.min(1, level)).toFixed(1);
    }
  });
  const wires = findAll("[data-share]", SVGElement, diagram);
  bench.addEventListener("readings", () => {
    for (const wire of wires) {
      const share = bench.readings[0].values[Number(wire.dataset.share)] ?? 0;
      wire.style.strokeWidth = String(1.5 + 8 * share);
    }
  });
}
