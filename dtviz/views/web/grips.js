// Dragging on a plot. `Chart.grip` names a control, and says where each of its values is drawn.

/** `onDrag` gets the control's name, and how far the pointer is from each of its values. */
function addGrips(stage, onDrag) {
  let held = null; // the plot is drawn afresh at each value, so the stage holds the pointer
  const drag = (event) => {
    if (event.pointerId !== held?.pointerId) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(held.toPlot);
    const away = (k) => Math.hypot((held.xs?.[k] ?? x) - x, (held.ys?.[k] ?? y) - y);
    onDrag(held.control, [...(held.xs ?? held.ys).keys()].map(away));
  };
  stage.classList.add("dt-grabbable");
  stage.addEventListener("pointerdown", (event) => {
    const grip = event.target.closest(".dt-grip");
    if (!grip || event.button || !event.isPrimary) return;
    const { control, x, y } = grip.dataset;
    const [xs, ys] = [x, y].map((pixels) => pixels?.split(" ").map(Number));
    held = { control, xs, ys, pointerId: event.pointerId, toPlot: grip.getScreenCTM().inverse() };
    stage.setPointerCapture(event.pointerId);
    stage.style.cursor = getComputedStyle(grip).cursor;
    if (event.pointerType === "mouse") drag(event); // a finger may only have come to scroll
  });
  // A finger that drags up or down must not scroll the page, and `touch-action` cannot say so of one shape.
  stage.addEventListener("touchstart", (event) => held?.ys && event.preventDefault(), { passive: false });
  stage.addEventListener("pointermove", drag);
  stage.addEventListener("pointerup", drag);
  stage.addEventListener("lostpointercapture", () => ((held = null), (stage.style.cursor = "")));
}

/** The place of the least of some distances. */
const nearest = (distances) => distances.indexOf(Math.min(...distances));
