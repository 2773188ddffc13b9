// Puts a frame's panels and node states on the page, and reports clicks, in Jupyter or a saved page.
// No algorithm lives here.

const PANELS = ["say", "main", "side", "more", "math"];

class Stage {
  /** `onPick` gets a clicked node's id, or null to let go; leave it out if nodes do nothing. */
  constructor(root, words, onPick) {
    const panel = (name) => `<div data-panel="${name}"></div>`;
    const middle = `<div class="dt-middle">${panel("main")}${panel("side")}</div>`;
    root.innerHTML = `<div class="dt-stage" tabindex="-1">${panel("say")}${middle}${panel("more")}${panel("math")}</div>`;
    Object.assign(this, { element: root.firstElementChild, words, onPick, shown: {}, picked: null });
    this.panel("say").setAttribute("aria-live", "polite");
    if (onPick) this.listen();
    new ResizeObserver(([{ contentRect }]) => this.resized(contentRect.width)).observe(this.element);
  }

  panel(name) {
    return this.element.querySelector(`[data-panel="${name}"]`);
  }

  listen() {
    const pick = ({ target }) => {
      const node = target.closest("[data-node]");
      if (node) this.onPick(+node.dataset.node === this.picked ? null : +node.dataset.node);
    };
    let pressed = null;
    this.element.classList.add("dt-clickable");
    this.element.addEventListener("pointerdown", (event) => (pressed = event));
    this.element.addEventListener("click", (event) => {
      const dragged = pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) > 5;
      pressed = null;
      if (!dragged) pick(event);
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.onPick(null);
      if (["Enter", " "].includes(event.key) && event.target.matches("[data-node]")) {
        event.preventDefault();
        pick(event);
      }
    });
  }

  /** Replace the panels that changed. Those named in `stale` are still those of another position. */
  show(frame, picked = null, stale = []) {
    // A node's close-up is the same at every step, so only here is it known to lie in the future.
    if (frame.states[picked] === "open") frame = { ...frame, say: `${this.words.not_yet} ${frame.say}` };
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.holdHeights();
    for (const name of PANELS.filter((name) => frame[name] !== this.shown[name])) {
      const panel = this.panel(name);
      panel.innerHTML = this.shown[name] = frame[name];
      panel.scrollTop = 0;
      panel.querySelectorAll(".dt-tree").forEach((tree) => addZoom(tree, this.words));
    }
    this.picked = picked;
    this.element.classList.toggle("dt-ahead", stale.length > 0);
    for (const name of PANELS) this.panel(name).classList.toggle("dt-stale", stale.includes(name));
    for (const node of this.element.querySelectorAll("[data-node]")) {
      const state = frame.states[node.dataset.node] ?? "";
      if (node.dataset.state !== state) node.dataset.state = state;
      node.classList.toggle("dt-picked", +node.dataset.node === picked);
      if (this.onPick && node.matches(".dt-node") && !node.role) Object.assign(node, { role: "button", tabIndex: 0 });
    }
    if (focused) {
      const remains = getComputedStyle(focused).visibility === "visible";
      (this.element.querySelector(".dt-node.dt-picked") ?? (remains ? focused : this.element)).focus(IN_PLACE);
    }
    this.element.querySelectorAll(".dt-tree").forEach(follow);
  }

  /** A panel never gets shorter, so that the page does not jump under the slider. */
  holdHeights() {
    const parts = [...this.element.children];
    const heights = parts.map((part) => part.getBoundingClientRect().height);
    parts.forEach((part, k) => heights[k] && (part.style.minHeight = `${heights[k]}px`));
  }

  resized(width) {
    if (width === this.width) return;
    this.width = width;
    for (const part of this.element.children) part.style.minHeight = "";
    this.element.querySelectorAll(".dt-tree").forEach(follow);
  }
}
