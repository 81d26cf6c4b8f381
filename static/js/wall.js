import { find, findAll, setText } from "./dom.js";
import { Surface } from "./surface.js";
import { THUMBNAILS } from "./thumbnails.js";

const PERIOD_MS = 66;
const MOST_AT_ONCE = 64;
const source = find(".wall", HTMLElement).dataset.glances;
/** @type {WeakMap<HTMLCanvasElement, Surface>} */
const surfaces = new WeakMap();

/** Draws the tiles that are on screen. */
async function glance() {
  const canvases = findAll("canvas[data-seat]", HTMLCanvasElement)
    .filter((canvas) => canvas.getBoundingClientRect().bottom > 0 && canvas.getBoundingClientRect().top < innerHeight)
    .slice(0, MOST_AT_ONCE);
  if (canvases.length === 0 || document.hidden) return;
  const response = await fetch(`${source}?${canvases.map((canvas) => `seat=${canvas.dataset.seat}`).join("&")}`);
  /** @type {Record<string, {model: string, behaviour: string, signals: number[]}>} */
  const seen = await response.json();
  for (const canvas of canvases) {
    const surface = surfaces.get(canvas) ?? new Surface(canvas);
    const bench = seen[canvas.dataset.seat ?? ""];
    surfaces.set(canvas, surface);
    if (!bench || !surface.begin()) continue;
    // Each thumbnail has 100 units of height, centred.
    surface.context.translate(surface.width / 2, surface.height / 2);
    surface.context.scale(surface.height / 100, surface.height / 100);
    surface.context.lineCap = "round";
    THUMBNAILS[bench.model]?.(surface, bench.signals, bench.behaviour);
    if (canvas.nextElementSibling) setText(canvas.nextElementSibling, bench.behaviour);
  }
}

async function keepGlancing() {
  const wait = await glance().then(
    () => PERIOD_MS,
    () => 2000,
  );
  setTimeout(keepGlancing, wait);
}
keepGlancing();

find("#board", HTMLElement).addEventListener("htmx:finally:request", (event) => {
  const { response } = /** @type {CustomEvent} */ (event).detail.ctx;
  find("#unreachable", HTMLElement).hidden = response?.status < 500;
});
