// Building elements. Text only ever becomes a text node, so no name or note is read as markup.

/** @type {<Id extends string>(id: Id) => Id extends keyof Elements ? Elements[Id] : HTMLElement} */
export const $ = (id) => /** @type {any} */ (document.getElementById(id));
/** @type {(within: ParentNode, selector: string) => HTMLElement[]} */
export const all = (within, selector) =>
  /** @type {any} */ ([...within.querySelectorAll(selector)]);
/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const within = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;
export const isShown = (element) => Boolean(element.offsetParent);
export const present = (children) => children.flat(3).filter((child) => child || child === 0);

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

/**
 * `h("p.lead", {id: "x"}, child, ...)`. Children that are false, null or empty are left out.
 * @returns {HTMLElement}
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  return dress(element, children[0]?.constructor === Object ? children.shift() : {}, children);
}

export function svg(tag, attributes, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of present(children)) fragment.append(child);
  element.replaceChildren(fragment);
}

const opens = (element) => element.closest("[data-opens]")?.dataset.opens;

/** Controls that open one menu are twins, whatever figure they now show. Others must look alike. */
const isTwin = (old, now) => (opens(old) ? opens(old) === opens(now) : old.isEqualNode(now));

/**
 * Run a `redraw` of an area. If the keyboard was in it, it goes to the twin of the control that it
 * was on, or else to the nearest thing around the area that can take it.
 */
export function keepingFocus(area, redraw) {
  const focused = area.contains(document.activeElement) && document.activeElement;
  redraw();
  if (!focused || focused === document.activeElement) return;
  const twin = all(area, focused.tagName).find((each) => isTwin(focused, each));
  for (const each of [area.closest("[tabindex]"), twin]) each?.focus({ preventScroll: true });
}

export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
export const figure = (number) => number.toLocaleString("en");
export const counted = (n, one, many = `${one}s`) => `${figure(n)} ${n === 1 ? one : many}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const unbroken = (title) => title.replaceAll(" …", "\u00a0…");
export const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);
export const width = (share) => `width:${100 * Math.max(0, Math.min(1, share))}%`;
export const folded = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

export function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  return chance > 0.9995 && chance < 1 ? ">99.9%" : `${+(100 * chance).toFixed(1)}%`;
}

/** The lines of a text that are not blank. @param {string} text */
export const linesOf = (text) =>
  text.split(/[\n\r\v\f\x85\u2028\u2029]/).filter((line) => line.trim());
