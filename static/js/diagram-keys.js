import { findAll } from "./dom.js";

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Makes a diagram one tab stop. Arrows move between its cells, Page Down and Page Up through a
 * cell's synapses; Enter opens a part and Delete lesions or restores it.
 * @param {import("./bench.js").Bench} bench
 * @param {SVGSVGElement} diagram
 * @param {AbortSignal} [signal] ends it, for a diagram that is redrawn
 */
export function bindDiagramKeys(bench, diagram, signal) {
  const cells = findAll("[data-site]:not([data-from])", SVGElement, diagram);
  let current = cells.find((cell) => cell.matches(".cell")) ?? cells[0];
  current.tabIndex = 0;

  /** @param {SVGElement | undefined} part */
  function rest(part) {
    if (!part) return;
    current.tabIndex = -1;
    part.tabIndex = 0;
    current = part;
    part.focus();
  }

  diagram.addEventListener("keydown", onKey, { signal });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const part = event.target;
    if (!(part instanceof SVGElement)) return;
    const name = part.dataset.site ?? "";
    const cell = cells.find((other) => other.dataset.site === (part.dataset.from ?? name)) ?? part;
    const family = [cell, ...findAll(`[data-from="${cell.dataset.site}"]`, SVGElement, diagram)];
    if (event.key in DIRECTIONS) rest(nearest(cell, cells, DIRECTIONS[event.key]));
    else if (event.key === "PageDown") rest(family[(family.indexOf(part) + 1) % family.length]);
    else if (event.key === "PageUp") rest(family.at(family.indexOf(part) - 1));
    else if (event.key === "Enter" || event.key === " ") part.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    else if (event.key === "Delete" || event.key === "Backspace") bench.toggleLesion(name);
    else return;
    event.preventDefault();
  }
}

/**
 * The nearest cell in a direction on the screen, favouring those straight ahead.
 * @param {Element} from
 * @param {SVGElement[]} cells
 * @param {[number, number]} direction
 */
function nearest(from, cells, [right, down]) {
  const origin = centre(from);
  const costs = cells.map((cell) => {
    const { x, y } = centre(cell);
    const ahead = (x - origin.x) * right + (y - origin.y) * down;
    const aside = Math.abs((x - origin.x) * down + (y - origin.y) * right);
    return ahead > 4 ? ahead + 2 * aside : Number.POSITIVE_INFINITY;
  });
  const least = Math.min(...costs);
  return Number.isFinite(least) ? cells[costs.indexOf(least)] : undefined;
}

/** @param {Element} element */
function centre(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
