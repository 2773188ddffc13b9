// Puts a frame's panels and node states on the page, and reports clicks, in Jupyter or a saved page.
// No algorithm lives here.

const PANELS = ["say", "main", "side", "more", "math"];
const HURRIED = 130; // milliseconds; changes that come faster, from a held key or a drag, just appear
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

class Stage {
  /**
   * `onPick` gets a clicked node's id, or null to let go; leave it out if nodes do nothing.
   * `onDrag` moves a control, as `addGrips` says.
   */
  constructor(root, words, onPick, onDrag) {
    const panel = (name) => `<div data-panel="${name}"></div>`;
    const middle = `<div class="dt-middle">${panel("main")}${panel("side")}</div>`;
    root.innerHTML = `<div class="dt-stage" tabindex="-1">${panel("say")}${middle}${panel("more")}${panel("math")}</div>`;
    Object.assign(this, { element: root.firstElementChild, words, onPick, shown: {}, picked: null });
    Object.assign(this, { changedAt: {}, holders: [], trips: [], unpoint: addPointing(this.element) });
    Object.assign(this.panel("say"), { ariaLive: "polite", ariaAtomic: true });
    this.element.addEventListener("keydown", walkOutline);
    if (onPick) this.listen();
    if (onDrag) addGrips(this.element, onDrag);
    this.arrange = keepOnScreen(this.element);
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
    const changed = PANELS.filter((name) => frame[name] !== this.shown[name]);
    for (const name of changed) {
      const panel = this.panel(name);
      const old = element("div", {}, ...panel.childNodes);
      panel.innerHTML = this.shown[name] = frame[name];
      if (this.mayMove(name)) glide(old, panel);
      this.unpoint();
      panel.querySelectorAll(".dt-tree").forEach((tree) => addZoom(tree, this.words));
    }
    this.picked = picked;
    this.element.classList.toggle("dt-ahead", stale.length > 0);
    for (const name of PANELS) this.panel(name).classList.toggle("dt-stale", stale.includes(name));
    const trees = treesIn(this.element);
    const clicked = trees[0]?.find(({ id }) => +id === picked);
    const states = clicked ? withHighlight(frame.states, clicked) : frame.states;
    for (const node of this.element.querySelectorAll("[data-node]")) {
      const state = states[node.dataset.node] ?? "";
      if (node.dataset.state !== state) node.dataset.state = state;
      node.classList.toggle("dt-picked", +node.dataset.node === picked);
    }
    trees.forEach((nodes) => outline(nodes, this.words.cut_off));
    this.arrange(); // nothing is measured before this, so that the page is laid out once
    for (const name of changed) this.panel(name).scrollTop = 0;
    this.move(trees);
    if (focused) {
      const remains = getComputedStyle(focused).visibility === "visible";
      (this.element.querySelector(".dt-node.dt-picked") ?? (remains ? focused : this.element)).focus(IN_PLACE);
    }
  }

  /** Whether a part that changes now may take its time. */
  mayMove(part) {
    const since = performance.now() - this.changedAt[part];
    this.changedAt[part] = performance.now();
    return since > HURRIED && !prefersStill.matches && !this.element.matches(":active");
  }

  /** Boxes make room, and rows travel. Rows that are still on their way give way to the next move. */
  move(trees) {
    const before = this.holders;
    this.holders = trees.map((nodes) => holders(nodes).map(({ key }) => key));
    const hasChanged = before.join() !== this.holders.join();
    const glides = hasChanged && this.mayMove("rows");
    this.element.querySelectorAll(".dt-tree").forEach((tree) => follow(tree, glides));
    if (!hasChanged) return;
    this.trips.forEach((animation) => animation.cancel());
    this.trips = glides ? trees.flatMap((nodes, k) => travel(nodes, new Set(before[k]))) : [];
  }
}
