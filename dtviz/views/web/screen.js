// What the stylesheet cannot do alone to keep a frame on one screen.

const LEAST_SCALE = 0.925; // of a chart, whose text is 13 px

/** Keeps a stage in order, whatever frames are put on it. */
function keepOnScreen(stage) {
  let chosen = 0;
  const arrange = () => {
    for (const chart of stage.querySelectorAll("svg.dt-chart"))
      chart.style.minWidth = `${Math.ceil(LEAST_SCALE * chart.getAttribute("width"))}px`;
    for (const tabs of stage.querySelectorAll(".dt-tabs")) showTab(tabs, chosen);
  };
  stage.addEventListener("click", ({ target }) => {
    if (!target.matches(".dt-tab")) return;
    chosen = [...target.parentNode.children].indexOf(target);
    arrange();
  });
  new ResizeObserver(() => leaveRoomForControls(stage)).observe(stage.parentNode);
  return arrange;
}

function showTab(tabs, chosen) {
  const [keys, ...sheets] = tabs.children;
  const shown = chosen < sheets.length ? chosen : 0;
  sheets.forEach((sheet, k) => {
    sheet.hidden = k !== shown;
    keys.children[k].ariaPressed = k === shown;
  });
}

function leaveRoomForControls(stage) {
  const figure = stage.closest(".dtviz");
  if (!figure?.offsetHeight) return;
  requestAnimationFrame(() => stage.style.setProperty("--dt-controls", `${figure.offsetHeight - stage.offsetHeight}px`));
}
