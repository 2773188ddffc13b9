// Rows travel along a tree's edges, from the nodes that held them to those that hold them now.

const TRIP = { duration: 370, easing: "ease-in-out", fill: "backwards" };
const STAGGER = 9; // milliseconds between rows, of which ten set out in turn
const MOST_TRAVELLERS = 150;

/** Where the rows are: the nodes that a predicted row has reached, or else the present leaves. */
function holders(nodes) {
  const leaves = (node) => (isClosed(node) || !node.children.length ? [node] : node.children.flatMap(leaves));
  const reached = nodes.filter((node) => hasState(node, "row"));
  return reached.length ? reached : leaves(nodes[0]);
}

/** `before` holds the keys of the earlier holders. Returns the animations. */
function travel(nodes, before) {
  const now = holders(nodes);
  const walks = hasState(now[0], "row");
  const layer = svgElement("g", { class: "dt-travellers", "aria-hidden": true });
  const animations = [];
  for (const lower of nodes) {
    const down = now.includes(lower);
    if (down === before.has(lower.key)) continue;
    const from = lower.way.findIndex((node) => (down ? before.has(node.key) : now.includes(node)));
    if (from < 0) continue;
    const [upper, ...rest] = lower.way.slice(from);
    const edges = rest.map(({ edge }) => edge.firstChild.getAttribute("d").replace("M", "L")).join("");
    for (const [k, { token, mark }] of cargo(lower, walks).entries()) {
      if (layer.childElementCount >= MOST_TRAVELLERS) break;
      const row = mark?.dataset.row;
      const twin = mark && faceOf(upper, !down).querySelector(`[data-row="${row}"]`);
      const timing = { ...TRIP, delay: STAGGER * ((row ?? k) % 10), direction: down ? "normal" : "reverse" };
      const scatter = mark || walks ? 0 : 5 * ((k * 3) % 7) - 15;
      token.style.offsetPath = `path("M${placeOf(twin, upper, scatter)}${edges}L${placeOf(mark, lower, scatter)}")`;
      layer.append(token);
      animations.push(token.animate({ offsetDistance: ["0%", "100%"], opacity: [1, 1] }, timing));
      const awaited = down ? mark : twin;
      if (awaited) animations.push(awaited.animate({ opacity: [0, 0] }, timing));
    }
    for (const { edge } of rest.filter((node) => hasState(node, "hidden")))
      animations.push(edge.animate({ visibility: ["visible", "visible"], opacity: [1, 0] }, TRIP));
  }
  // They go in a group that stays, since a new child of the drawing has all its nodes styled again.
  if (animations.length) (nodes[0].overlay ??= nodes[0].box.parentNode.appendChild(svgElement("g"))).append(layer);
  Promise.allSettled(animations.map(({ finished }) => finished)).then(() => layer.remove());
  return animations;
}

/** What goes to or from a node: the predicted row, a copy of each mark, or a sample of many rows. */
function cargo(node, walks) {
  const disc = (r, fill) => ({ token: svgElement("circle", { r, style: `fill:${fill}` }) });
  if (walks) return [disc(8, "var(--dt-accent)")];
  if (node.box.dataset.sample) return node.box.dataset.sample.split(" ").map((colour) => disc(4, colour));
  return [...faceOf(node, true).querySelectorAll("[data-row]")].map((mark) => {
    const token = svgElement("g");
    token.append(...mark.cloneNode(true).children);
    return { token, mark };
  });
}

/** Where a mark lies in its drawing or, with no mark, the middle of its node. No layout is needed. */
function placeOf(mark, { box }, scatter) {
  const { width, height } = box.querySelector(".dt-box");
  let [x, y] = mark ? [0, 0] : [width.baseVal.value / 2 + scatter, height.baseVal.value / 2];
  for (let part = mark ?? box; part !== box.parentNode; part = part.parentNode)
    for (const { matrix } of part.transform.baseVal) [x, y] = [x + matrix.e, y + matrix.f];
  return `${x} ${y}`;
}
