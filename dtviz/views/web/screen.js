// What the stylesheet cannot do alone to keep a frame on one screen.

const MOST_CONTROLS = 120; // pixels; a figure with more around its stage is a page, not a screen

/** Looks after a stage, and returns what to call after each frame. A chosen tab stays chosen. */
function keepOnScreen(stage) {
  let chosen = 0;
  const arrange = () => {
    for (const tabs of stage.querySelectorAll(".dt-tabs")) showTab(tabs, chosen);
    requestAnimationFrame(measure);
  };
  const measure = () => {
    const figure = stage.closest(".dtviz");
    if (!stage.offsetHeight) return;
    const controls = figure.offsetHeight - stage.offsetHeight;
    stage.style.setProperty("--dt-controls", `${Math.min(controls, MOST_CONTROLS)}px`);
    markScrollers(stage);
  };
  stage.addEventListener("click", ({ target }) => {
    if (!target.matches(".dt-tab")) return;
    chosen = [...target.parentNode.children].indexOf(target);
    arrange();
    stage.querySelectorAll(".dt-sheet .dt-tree").forEach((tree) => follow(tree));
  });
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(stage);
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
  for (const box of new Set([...root.querySelectorAll(".dt-scrolls"), ...scrollers])) {
    box.classList.toggle("dt-scrolls", scrollers.has(box) && excess(box) > 1); // one pixel is only rounding
    box.classList.toggle("dt-class-before-last", box.querySelector("td:nth-last-child(2) > .dt-icon") !== null);
    if (scrollers.has(box)) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}
