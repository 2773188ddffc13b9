// The scripts in this folder are joined into one module, so later ones can call these.

const IN_PLACE = { preventScroll: true };

/** -1 for a plain ←, 1 for a plain →, and 0 for any other key. */
function sideways({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  return altKey || ctrlKey || metaKey || shiftKey ? 0 : ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0);
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function button(text, title, onclick) {
  return element("button", { title, ariaLabel: title, onclick }, text);
}
