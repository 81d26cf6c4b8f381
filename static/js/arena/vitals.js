import { find, findAll, setText } from "../dom.js";

// While the gauge is being moved, the bench's answers must not pull it back.
const ECHO_MS = 500;
const LOW = 200;

/**
 * Keeps the energy gauge, which is also a slider, and says when the animal needs help.
 * @param {import("../bench.js").Bench} bench
 * @param {import("./hand.js").Hand} hand
 */
export function bindVitals(bench, hand) {
  const gauge = find("#energy", HTMLInputElement);
  const figures = ["#energy-now", "#energy-twin"].map((id) => find(id, HTMLElement));
  let movedAt = Number.NEGATIVE_INFINITY;

  gauge.addEventListener("input", () => {
    movedAt = performance.now();
    bench.send({ event: { set: { energy: Math.round(gauge.valueAsNumber) } } }, "energy");
  });
  bench.addEventListener("tend", () => {
    const energies = bench.lanes.map((lane) => Math.ceil(lane.value("energy", bench.time) - 1e-3));
    for (const [i, energy] of energies.entries()) setText(figures[i], String(energy));
    const level = Math.min(energies[0], Number(gauge.max));
    if (performance.now() - movedAt > ECHO_MS && gauge.valueAsNumber !== level) gauge.valueAsNumber = level;
    gauge.style.setProperty("--level", String(gauge.valueAsNumber / Number(gauge.max)));
    gauge.classList.toggle("low", gauge.valueAsNumber < LOW);
  });

  const banners = findAll("[data-mishap]", HTMLElement);
  let heldAt = Number.NEGATIVE_INFINITY;
  bench.addEventListener("tend", () => {
    const name = bench.readings[0]?.name;
    if (hand.draft) heldAt = performance.now();
    // "Carried" outlasts a drag by a moment, which is no reason to explain it.
    const shown = name === "carried" && performance.now() - heldAt < 2 * ECHO_MS ? "" : name;
    for (const banner of banners) banner.toggleAttribute("hidden", banner.dataset.mishap !== shown);
    document.body.classList.toggle("alarmed", name === "dead" || name === "fallen");
  });
}
