// Zooms and scrolls a tree that does not fit its box.

/** Zoom buttons, Ctrl + wheel and dragging. */
function addZoom(tree, words) {
  const viewport = tree.querySelector(".dt-viewport");
  const svg = viewport.firstElementChild;
  viewport.querySelector(".dt-anchor").remove(); // `follow` does its work from now on
  const natural = svg.viewBox.baseVal;
  const scale = () => svg.getBoundingClientRect().width / natural.width;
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
  tree.append(buttons);
  new ResizeObserver(() => tree.classList.toggle("dt-large", fitting() < 0.99)).observe(viewport);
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

/** Scroll a tree's box, and never the page, until the node that matters is in sight. */
function follow(tree) {
  const viewport = tree.querySelector(".dt-viewport");
  const node = [".dt-picked", '[data-state~="current"]', ""]
    .map((mark) => tree.querySelector(`.dt-node${mark}`))
    .find(Boolean);
  const box = viewport.getBoundingClientRect();
  const at = node.getBoundingClientRect();
  const margin = Math.min(120, (box.width - at.width) / 2);
  const across = at.left < box.left + margin || at.right > box.right - margin;
  const down = at.top < box.top || at.bottom > box.bottom - 110;
  viewport.scrollBy(
    across ? at.left + at.width / 2 - (box.left + box.width / 2) : 0,
    down ? at.top - (box.top + box.height / 3) : 0,
  );
}
