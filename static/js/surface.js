/** A canvas drawn in CSS pixels, sharp on dense screens, that knows the page's colours. */
export class Surface {
  width = 0;
  height = 0;
  /** @type {Map<string, string>} */
  #colours = new Map();

  /** @param {HTMLCanvasElement} canvas sized by CSS */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.fontFamily = getComputedStyle(canvas).fontFamily;
    new ResizeObserver(([entry]) => {
      this.width = entry.contentRect.width;
      this.height = entry.contentRect.height;
    }).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#colours.clear());
  }

  /** Clears the canvas for a new picture. Returns false while it is hidden. */
  begin() {
    const width = Math.round(this.width * devicePixelRatio);
    const height = Math.round(this.height * devicePixelRatio);
    if (width === 0 || height === 0) return false;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      this.canvas.width = width;
      this.canvas.height = height;
    }
    this.context.reset();
    this.context.scale(width / this.width, height / this.height);
    return true;
  }

  /** @param {string} token a design token without its dashes, such as "ink" */
  colour(token) {
    let colour = this.#colours.get(token);
    if (!colour) {
      // A canvas cannot read light-dark(), so the browser resolves it on the element.
      this.canvas.style.color = `var(--${token})`;
      colour = getComputedStyle(this.canvas).color;
      this.#colours.set(token, colour);
    }
    return colour;
  }

  /**
   * @param {number} size in CSS pixels
   * @param {number} weight
   */
  font(size, weight = 500) {
    return `${weight} ${size}px ${this.fontFamily}`;
  }
}
