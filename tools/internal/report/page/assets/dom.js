// Building elements. All text enters the page through `fill`, as text nodes.

const byId = (id) => document.getElementById(id);

// Spells out the characters that would hide or reorder text.
function visible(text) {
  return String(text).replace(/(?![\n\t]|\r\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0).toString(16)}}`);
}

// Replaces an element's children. Lists are flattened, and what is absent or empty is left out.
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child instanceof Node ? child : visible(child));
  }
  return element;
}

// Makes an element from a tag with classes, such as "span.badge.open".
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.className = classes.join(" ");
  return fill(element, children);
}

function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const words = (name) => name.replace(/[_-]/g, " ");
const at = (place) => (place.line ? `${place.file}:${place.line}` : place.file);
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

// Shows the `quoted` names of a sentence as code. The backticks stay, as they may belong to a payload.
function prose(text) {
  const tick = () => el("span.tick", "`");
  return text.split(/`([^`]+)`/).map((piece, i) => (i % 2 ? el("code.quoted", tick(), piece, tick()) : piece));
}

const badge = (tone, text) => el(`span.badge.${tone}`, text);
const bullets = (items) => items?.length > 0 && el("ul.bullets", items.map((item) => el("li", prose(item))));
const codeLine = (place) => place.code && el("pre", place.code.trim());
const excerpt = (place) => el("div.excerpt", el("span.place", at(place)), codeLine(place));

// A titled part, or nothing if it would be empty.
function part(title, ...children) {
  return children.flat(Infinity).some(Boolean) && el("section.part", el("h3", title), children);
}

// A list of the [term, value] pairs that have a value.
function facts(...pairs) {
  const known = pairs.filter(([, value]) => value);
  return known.length > 0 && el("dl.facts", known.map(([term, value]) => [el("dt", term), el("dd", value)]));
}
