// What the stylesheet cannot do alone to keep a frame on one screen.

const MOST_CONTROLS = 120; // pixels; a figure with more around its stage is a page, not a screen

/**
 * Looks after a stage, and returns what to call after each frame. A chosen tab stays chosen, and a
 * panel never gets shorter, so that the page does not jump under the slider.
 */
function keepOnScreen(stage) {
  let [chosen, width, heights] = [0, 0, []];
  const parts = [stage, ...stage.children];
  const least = (height, k) => (k ? `${height}px` : `min(${height}px, var(--dt-height, 0px))`);
  const hold = () => parts.forEach((part, k) => (part.style.minHeight = heights[k] ? least(heights[k], k) : ""));
  const arrange = () => {
    hold();
    for (const tabs of stage.querySelectorAll(".dt-tabs")) showTab(tabs, chosen);
    measure();
  };
  const measure = () => {
    if (!stage.offsetHeight) return;
    const controls = stage.closest(".dtviz").offsetHeight - stage.offsetHeight;
    heights = parts.map((part) => part.offsetHeight);
    markScrollers(stage);
    stage.style.setProperty("--dt-controls", `${Math.min(controls, MOST_CONTROLS)}px`);
  };
  stage.addEventListener("click", ({ target }) => {
    if (!target.matches(".dt-tab")) return;
    chosen = [...target.parentNode.children].indexOf(target);
    arrange();
    stage.querySelectorAll(".dt-sheet .dt-tree").forEach((tree) => follow(tree));
  });
  new ResizeObserver(([{ contentRect }]) => {
    requestAnimationFrame(measure);
    if (contentRect.width === width) return;
    [width, heights] = [contentRect.width, []];
    hold();
    stage.querySelectorAll(".dt-tree").forEach((tree) => follow(tree));
  }).observe(stage);
  return arrange;
}

function showTab(tabs, chosen) {
  const [keys, ...sheets] = tabs.children;
  const shown = chosen < sheets.length ? chosen : 0;
  sheets.forEach((sheet, k) => {
    sheet.toggleAttribute("hidden", k !== shown);
    keys.children[k].ariaPressed = k === shown;
  });
}

/** A box that scrolls must look it, and a keyboard must be able to reach it. */
function markScrollers(root) {
  const excess = (box) => Math.max(box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight);
  const boxes = [...root.querySelectorAll("div, pre, .math, .dt-log")].filter((box) => excess(box) > 0);
  const scrollers = new Set(boxes.filter((box) => getComputedStyle(box).overflowX === "auto"));
  [...scrollers].filter((box) => box.matches(".dt-scroll:not(.dt-scrolls)")).forEach(showLitColumn);
  for (const box of new Set([...root.querySelectorAll(".dt-scrolls"), ...scrollers])) {
    box.classList.toggle("dt-scrolls", scrollers.has(box) && excess(box) > 1); // one pixel is only rounding
    box.classList.toggle("dt-class-before-last", box.querySelector("td:nth-last-child(2) > .dt-icon") !== null);
    if (scrollers.has(box)) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}

/** The column that a step is about must not start under the class, which is pinned over it. */
function showLitColumn(box) {
  const lit = box.querySelector("th.dt-lit");
  if (!lit) return;
  const room = box.clientWidth - lit.parentNode.lastChild.offsetWidth;
  box.scrollLeft = Math.min(lit.offsetLeft, lit.offsetLeft + lit.offsetWidth - room);
}
