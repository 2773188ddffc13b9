// Zooms and scrolls a tree that does not fit its box.

const zooms = new WeakMap(); // the scale of each tree that the reader has zoomed
const followed = new WeakSet(); // the trees whose next scroll event comes from `follow`
const BUTTONS = { width: 140, height: 30 }; // what the zoom buttons cover

/** Whether a box pins a copy of its root: always before a class, and otherwise if it can spare the room. */
const pinsRoot = (viewport) => viewport.clientHeight >= 500 || viewport.closest(".dt-presenting, .dt-slide") !== null;

/** Zoom buttons, Ctrl + wheel and dragging. */
function addZoom(tree, words) {
  const viewport = tree.querySelector(".dt-viewport");
  const svg = viewport.firstElementChild;
  viewport.querySelector(".dt-anchor").remove(); // `follow` does its work from now on
  const scale = () => svg.clientWidth / svg.viewBox.baseVal.width;
  const fitting = () =>
    Math.min(1, viewport.offsetWidth / rowsOf(svg).narrowest, (viewport.offsetHeight - 1) / svg.viewBox.baseVal.height);
  const zoomTo = (wanted) => {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = viewport;
    viewport.style.height = `${viewport.offsetHeight}px`;
    zooms.set(tree, Math.max(fitting(), Math.min(3, wanted)));
    follow(tree);
    viewport.scrollTo(
      ((scrollLeft + clientWidth / 2) * viewport.scrollWidth) / scrollWidth - clientWidth / 2,
      ((scrollTop + clientHeight / 2) * viewport.scrollHeight) / scrollHeight - clientHeight / 2,
    );
    followed.delete(tree);
  };
  const buttons = element("div", { className: "dt-buttons dt-zoom" });
  buttons.append(
    button("−", words.zoom_out, () => zoomTo(scale() / 1.25)),
    button("+", words.zoom_in, () => zoomTo(scale() * 1.25)),
    button(words.fit, words.fit, () => zoomTo(scale() < 0.99 ? 1 : fitting())),
  );
  tree.append(element("div", { className: "dt-trail", hidden: true }, element("span")), buttons);
  new ResizeObserver(() => {
    tree.classList.toggle("dt-large", fitting() < 0.99);
    follow(tree);
  }).observe(viewport);
  viewport.addEventListener("scroll", () => {
    if (!followed.delete(tree)) settle(tree, new Map(nodesOf(svg).map((node) => [node, node.x])));
  });
  viewport.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomTo(scale() * Math.exp(-event.deltaY / 400));
  });
  viewport.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) {
      viewport.scrollBy(-event.movementX, -event.movementY);
    }
  });
}

/** The node that matters. */
function focusOf(nodes) {
  return nodes.find(({ box }) => box.matches(".dt-picked")) ?? nodes.find((node) => hasState(node, "current")) ?? nodes[0];
}

/**
 * Squeeze a tree into its box. If that is not enough, scroll the box, and never the page, as little
 * as brings the node that matters into sight. As far as there is room, so come its children, the
 * nodes above it and the rest of what has grown.
 */
function follow(tree, glides = false) {
  const viewport = tree.querySelector(".dt-viewport");
  const svg = viewport.firstElementChild;
  const { clientWidth, clientHeight, scrollLeft, scrollTop } = viewport;
  if (!clientWidth) return;
  const [[root], scale] = [nodesOf(svg), zooms.get(tree) ?? 1];
  const { width, places } = squeezed(svg, Math.floor((clientWidth - 1) / scale));
  if (svg.viewBox.baseVal.width !== width) svg.viewBox.baseVal.width = svg.width.baseVal.value = width;
  svg.style.width = zooms.has(tree) || width < rowsOf(svg).width ? `${Math.floor(width * scale)}px` : "";
  if (viewport.scrollWidth > clientWidth || viewport.scrollHeight > clientHeight) {
    const [focus, grown] = [focusOf(nodesOf(svg)), nodesOf(svg).filter((node) => !hasState(node, "hidden"))];
    const way = focus.way.slice(1);
    const wanted = [focus, ...grown.filter(({ parent }) => parent === focus), root, ...way.reverse(), ...grown];
    const drawn = svg.clientWidth / width;
    const span = (from, length, offset) => [from * drawn - offset - 4, (from + length) * drawn - offset + 4];
    const fixed = wanted.filter((node) => node !== root || node === focus); // the root slides
    const across = fixed.map((node) => span(places.get(node) - node.width / 2, node.width, scrollLeft));
    const down = wanted.map((node) => span(node.top, node.height, scrollTop));
    const pinned = pinsRoot(viewport) ? root.height + 8 : BUTTONS.height;
    const covered = scrollTop + leastShift(down, clientHeight) > 8 ? pinned : 0;
    viewport.scrollTo(
      scrollLeft + leastShift(across, clientWidth),
      scrollTop + leastShift(down.map(([from, to]) => [from - covered, to]), clientHeight),
    );
    if (viewport.scrollLeft !== scrollLeft || viewport.scrollTop !== scrollTop) followed.add(tree);
  }
  const isNew = !("rest" in root);
  root.rest = places.get(root);
  settle(tree, places, glides && !isNew ? (viewport.scrollLeft - scrollLeft) / scale : null);
}

/** `moveTo`, with the root in sight or on the trail. All is measured before anything moves. */
function settle(tree, places, scrolled = null) {
  keepRootInSight(tree, places);
  showTrail(tree);
  moveTo(places, scrolled);
}

/** The shortest scroll that shows the first span, and each later one that can be shown with those before. */
function leastShift(spans, room) {
  let [least, most] = [-Infinity, Infinity];
  for (const [from, to] of spans) {
    if (Math.max(least, to - room) <= Math.min(most, from)) [least, most] = [Math.max(least, to - room), Math.min(most, from)];
  }
  return Math.max(least, Math.min(most, 0));
}

/** The root has a row to itself, so it can slide along as the box scrolls, clear of the buttons. */
function keepRootInSight(tree, places) {
  const { firstElementChild: svg, scrollLeft, clientWidth } = tree.querySelector(".dt-viewport");
  const [[root], scale] = [nodesOf(svg), svg.clientWidth / svg.viewBox.baseVal.width];
  const margin = Math.max(0, clientWidth - svg.clientWidth) / 2;
  const left = (scrollLeft - margin + (tree.matches(".dt-large") ? BUTTONS.width : 0)) / scale + root.width / 2;
  const right = (scrollLeft + Math.min(clientWidth, svg.clientWidth)) / scale - root.width / 2 - 2;
  places.set(root, Math.min(Math.max(root.rest ?? root.home, left), right));
}

/** While the root is above the box, a band gives each answer on the way from it and, if it can, the root. */
function showTrail(tree) {
  const [trail, viewport] = [".dt-trail", ".dt-viewport"].map((part) => tree.querySelector(part));
  const [root, ...below] = focusOf(nodesOf(viewport.firstElementChild)).way;
  const isPinned = pinsRoot(viewport);
  if (trail.toggleAttribute("hidden", viewport.scrollTop <= 12 || !below.length)) return;
  const text = below.map(({ facts }) => facts.split(" · ")[0].replaceAll(" ", "\u00a0")).join("  ›  ");
  if (trail.lastChild.textContent !== text) trail.lastChild.textContent = text;
  if (isPinned === trail.matches(".dt-pinned")) return;
  if (trail.classList.toggle("dt-pinned")) trail.prepend(copyOf(root));
  else trail.firstChild.remove();
}

function copyOf({ box, width, height }) {
  const copy = svgElement("svg", { width, height, "aria-hidden": true });
  copy.append(...box.cloneNode(true).children);
  return copy;
}
