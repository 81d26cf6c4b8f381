import { find, findAll, on, setText } from "./dom.js";
import { dismiss } from "./notice.js";

/** Wires up the clock's controls, and every button that carries a command. @param {import("./bench.js").Bench} bench */
export function bindTransport(bench) {
  const pause = find("#pause", HTMLButtonElement);
  const speed = find("#speed", HTMLSelectElement);
  const time = find("#time", HTMLElement);
  // Hardware cannot be paused, so there the same key stops it.
  const [stop] = findAll("#stop", HTMLElement);
  const togglePause = () => (stop ? stop.click() : bench.send({ pause: !bench.status.paused }));

  on("click", "[data-command]", (button) => {
    dismiss();
    bench.send(JSON.parse(button.dataset.command ?? ""));
  });
  pause.addEventListener("click", togglePause);
  speed.addEventListener("change", () => bench.send({ speed: Number(speed.value) }));
  document.addEventListener("keydown", (event) => {
    const usesSpace = "button, select, summary, [role=button], input:not([type=range])";
    if (event.key !== " " || (event.target instanceof Element && event.target.matches(usesSpace))) return;
    event.preventDefault();
    if (!event.repeat) togglePause();
  });

  bench.addEventListener("status", () => {
    pause.ariaLabel = bench.status.paused ? "Play" : "Pause";
    speed.value = String(bench.status.speed);
    setText(find("#seed", HTMLElement), bench.status.seed);
    const title = find("#title", HTMLElement);
    title.title = bench.status.title;
    setText(title, bench.status.title);
  });
  bench.addEventListener("tend", () => setText(time, bench.time.toFixed(bench.status.paused ? 2 : 1)));
  bench.addEventListener("seeking", () => {
    const progress = find("#seeking", HTMLProgressElement);
    progress.hidden = bench.seeking === undefined;
    progress.value = bench.seeking ?? 0;
  });
}
