// Zooms and scrolls a tree that does not fit its box.

/** Zoom buttons, Ctrl + wheel and dragging. */
function addZoom(tree, words) {
  const viewport = tree.querySelector(".dt-viewport");
  const svg = viewport.firstElementChild;
  viewport.querySelector(".dt-anchor").remove(); // `follow` does its work from now on
  const natural = svg.viewBox.baseVal;
  const scale = () => svg.clientWidth / natural.width;
  const fitting = () =>
    Math.min(1, viewport.offsetWidth / natural.width, (viewport.offsetHeight - 1) / natural.height);
  const zoomTo = (wanted) => {
    const next = Math.max(fitting(), Math.min(3, wanted));
    const ratio = next / scale();
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = viewport;
    viewport.style.height = `${viewport.offsetHeight}px`;
    tree.style.setProperty("--dt-zoomed", `${Math.floor(next * natural.width)}px`);
    viewport.scrollTo(
      (scrollLeft + clientWidth / 2) * ratio - clientWidth / 2,
      (scrollTop + clientHeight / 2) * ratio - clientHeight / 2,
    );
  };
  const buttons = element("div", { className: "dt-buttons dt-zoom" });
  buttons.append(
    button("−", words.zoom_out, () => zoomTo(scale() / 1.25)),
    button("+", words.zoom_in, () => zoomTo(scale() * 1.25)),
    button(words.fit, words.fit, () => zoomTo(scale() < 0.99 ? 1 : fitting())),
  );
  tree.append(element("div", { className: "dt-trail", hidden: true }), buttons);
  new ResizeObserver(() => {
    tree.classList.toggle("dt-large", fitting() < 0.99);
    follow(tree);
  }).observe(viewport);
  viewport.addEventListener("scroll", () => showTrail(tree));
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

const TRAIL = 30; // the pixels that the trail and the zoom buttons cover

/** The nodes from the top one down to the one that matters. */
function wayDown(tree) {
  const find = (mark) => tree.querySelector(`.dt-node${mark}`);
  const way = [find(".dt-picked") ?? find('[data-state~="current"]') ?? find("")];
  for (let above; (above = find(`[data-node="${way[0].dataset.parent}"]`)); ) way.unshift(above);
  return way;
}

/**
 * Scroll a tree's box, and never the page, as little as brings the node that matters into sight.
 * As far as there is room, so come its children, the nodes above it and the rest of what has grown.
 */
function follow(tree) {
  const viewport = tree.querySelector(".dt-viewport");
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = viewport;
  if (scrollWidth > clientWidth || scrollHeight > clientHeight) {
    const [node, ...above] = wayDown(tree).reverse();
    const grown = [...tree.querySelectorAll('.dt-node:not([data-state~="hidden"])')];
    const children = grown.filter(({ dataset }) => dataset.parent === node.dataset.node);
    const box = viewport.getBoundingClientRect();
    const zoom = box.width / viewport.offsetWidth; // of a projector's page
    const wanted = [node, ...children, ...above.slice(-1), ...above, ...grown].map((one) => one.getBoundingClientRect());
    const across = wanted.map((at) => [(at.left - box.left) / zoom - 4, (at.right - box.left) / zoom + 4]);
    const down = wanted.map((at) => [(at.top - box.top) / zoom - 4, (at.bottom - box.top) / zoom + 4]);
    const covered = viewport.scrollTop + leastShift(down, clientHeight) > 8 ? TRAIL : 0;
    viewport.scrollBy(
      leastShift(across, clientWidth),
      leastShift(down.map(([from, to]) => [from - covered, to]), clientHeight),
    );
  }
  showTrail(tree);
}

/** The shortest scroll that shows the first span, and each later one that can be shown with those before. */
function leastShift(spans, room) {
  let [least, most] = [-Infinity, Infinity];
  for (const [from, to] of spans) {
    if (Math.max(least, to - room) <= Math.min(most, from)) [least, most] = [Math.max(least, to - room), Math.min(most, from)];
  }
  return Math.max(least, Math.min(most, 0));
}

/** While the root is out of sight, a line gives its question, and each answer on the way from it. */
function showTrail(tree) {
  const [trail, [top, ...below]] = [tree.querySelector(".dt-trail"), wayDown(tree)];
  const [box, at] = [tree.querySelector(".dt-viewport"), top].map((part) => part.getBoundingClientRect());
  const isInSight = at.top > box.top - 8 && at.left > box.left - 8 && at.right < box.right + 8;
  trail.toggleAttribute("hidden", isInSight || !below.length);
  const text = below.map((node) => node.querySelector("title").textContent.split(" · ")[0]).join("  ›  ");
  if (!trail.hidden && trail.textContent !== text) trail.textContent = text;
}
