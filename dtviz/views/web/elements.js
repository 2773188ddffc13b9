// The scripts in this folder are joined into one module, so later ones can call these.

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function button(text, title, onclick) {
  return element("button", { title, ariaLabel: title, onclick }, text);
}
