import { findAll, on } from "./dom.js";

// A model neuron has a rate and no spikes, so random clicks stand for it.
const CLICKS_PER_SECOND = 150;

/** Lets one cell be heard. @param {import("./bench.js").Bench} bench */
export function bindListening(bench) {
  /** @type {AudioContext | undefined} */
  let audio;
  let cell = "";
  let scheduledUntil = 0;

  function show() {
    for (const button of findAll("[data-listen]", HTMLElement))
      button.ariaPressed = String(button.dataset.listen === cell);
  }

  on("click", "[data-listen]", (button) => {
    audio ??= new AudioContext();
    cell = button.dataset.listen === cell ? "" : (button.dataset.listen ?? "");
    show();
  });
  // The sound ends when its button goes out of reach.
  on("click", "[data-site]", () => {
    cell = "";
  });
  document.addEventListener("htmx:after:settle", show);
  bench.addEventListener("draw", () => {
    if (!audio || !cell || bench.status.paused) return;
    const [lane] = bench.lanes;
    const rate = lane.flag(`${cell}.firing`, bench.time) ? Math.max(0.1, lane.value(`${cell}.rate`, bench.time)) : 0;
    const interval = () => -Math.log(1 - Math.random()) / (rate * CLICKS_PER_SECOND);
    const from = Math.max(scheduledUntil, audio.currentTime);
    scheduledUntil = audio.currentTime + 0.04;
    for (let at = from + interval(); at < scheduledUntil; at += interval()) click(audio, at);
  });
}

/**
 * @param {AudioContext} audio
 * @param {number} at
 */
function click(audio, at) {
  const tone = new OscillatorNode(audio, { frequency: 1000 });
  tone.connect(new GainNode(audio, { gain: 0.25 })).connect(audio.destination);
  tone.start(at);
  tone.stop(at + 0.001);
}
