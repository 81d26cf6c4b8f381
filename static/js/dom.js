/**
 * Finds an element that the page must have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} root
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} root
 */
export function findAll(selector, type, root = document) {
  return [...root.querySelectorAll(selector)].filter(
    /** @returns {element is T} */ (element) => element instanceof type,
  );
}

/**
 * Listens on behalf of elements that may come and go.
 * @param {string} eventName
 * @param {string} selector
 * @param {(element: HTMLElement | SVGElement, event: Event) => void} handle
 */
export function on(eventName, selector, handle) {
  document.addEventListener(eventName, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement || element instanceof SVGElement) handle(element, event);
  });
}

/**
 * Leaves equal text alone, which a screen reader would otherwise repeat.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
