// The scripts in this folder are joined into one module, so later ones can call these.

const IN_PLACE = { preventScroll: true };

/** Makes a function of a key press: -1 or 1 for these two keys alone, and 0 for any other. */
function keyPair(back, forward) {
  return ({ key, altKey, ctrlKey, metaKey, shiftKey }) =>
    altKey || ctrlKey || metaKey || shiftKey ? 0 : (key === forward) - (key === back);
}

const sideways = keyPair("ArrowLeft", "ArrowRight");
const upOrDown = keyPair("ArrowUp", "ArrowDown");

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function svgElement(name, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const pair of Object.entries(attributes)) made.setAttribute(...pair);
  return made;
}

function button(text, title, onclick) {
  return element("button", { title, ariaLabel: title, onclick }, text);
}
