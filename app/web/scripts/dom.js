"use strict";
// Building elements. Text only ever becomes a text node, so no name or note is read as markup.

const $ = (id) => document.getElementById(id);
const present = (children) => children.flat(3).filter((child) => child || child === 0);

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

/** `h("p.lead", {id: "x"}, child, ...)`. Children that are false, null or empty are left out. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  return dress(element, children[0]?.constructor === Object ? children.shift() : {}, children);
}

function svg(tag, attributes, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of present(children)) fragment.append(child);
  element.replaceChildren(fragment);
}

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
const figure = (number) => number.toLocaleString("en");
const counted = (n, one, many = `${one}s`) => `${figure(n)} ${n === 1 ? one : many}`;
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);
const width = (share) => `width:${100 * Math.max(0, Math.min(1, share))}%`;
const folded = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  return chance > 0.9995 && chance < 1 ? ">99.9%" : `${+(100 * chance).toFixed(1)}%`;
}

/** A banner across the page. Without words, the one of that name goes away. */
function alarm(name, ...words) {
  $(`alarm-${name}`)?.remove();
  if (present(words).length) $("alarms").append(h("p.alarm", { id: `alarm-${name}` }, words));
}
