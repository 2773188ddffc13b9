// Pointing at a row lights it wherever it is drawn. A row is known by its table and its place there.

const POINTING_REACH = 9; // pixels from the middle of a mark

const tableOf = (part) => part.closest("[data-table]")?.dataset.table;

/** Returns the function that puts the light out. */
function addPointing(stage) {
  let lit = [];
  const light = (mark) => {
    if (mark && lit.includes(mark)) return;
    lit.forEach((part) => part.classList.remove("dt-pointed"));
    lit = mark ? placesOfRow(stage, tableOf(mark), mark.dataset.row) : [];
    lit.forEach((part) => part.classList.add("dt-pointed"));
    lit.filter((part) => part.matches("tr")).forEach((line) => bringIntoSight(line, mark));
  };
  stage.addEventListener("pointerdown", (event) => light(rowUnder(event)));
  stage.addEventListener("pointermove", (event) => event.buttons || light(rowUnder(event)));
  stage.addEventListener("pointerleave", (event) => event.pointerType === "touch" || light(null));
  return () => light(null);
}

/** Scroll the boxes around a table's line, but never the page, nor what lies under the pointer. */
function bringIntoSight(line, mark) {
  for (let box = line.parentElement; line.offsetHeight && !box.contains(mark); box = box.parentElement) {
    if (!["auto", "scroll"].includes(getComputedStyle(box).overflowY)) continue;
    const [at, { top, height }] = [line, box].map((part) => part.getBoundingClientRect());
    const zoom = height / box.offsetHeight; // of a projector's page
    box.scrollTop += leastShift([[(at.top - top) / zoom - 2, (at.bottom - top) / zoom + 2]], box.clientHeight);
  }
}

/** A table's line, or the nearest mark within reach: marks are too small to hit exactly. */
function rowUnder({ target, clientX, clientY }) {
  const marks = [...(target.closest(".dt-node, .dt-chart")?.querySelectorAll("[data-row]") ?? [])];
  const distances = marks.map((mark) => {
    const { x, y, width, height } = mark.getBoundingClientRect();
    return width ? Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) : Infinity;
  });
  return Math.min(...distances) <= POINTING_REACH ? marks[nearest(distances)] : target.closest("tr[data-row]");
}

/** The row's marks and lines and, in a tree too large for marks, the nodes on its way. */
function placesOfRow(stage, table, row) {
  const passed = treesIn(stage)
    .filter(([top]) => tableOf(top.box) === table)
    .flatMap((nodes) => nodes.filter(({ box }) => box.matches(`[data-rows~="${row}"], :has([data-rows~="${row}"])`)))
    .flatMap(({ way }) => way.map(({ box }) => box));
  const marks = [...stage.querySelectorAll(`[data-row="${row}"]`)];
  return [...marks.filter((mark) => tableOf(mark) === table), ...passed];
}
