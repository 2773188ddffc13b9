// A drawn tree's shape, read back from its picture, and the outline that a screen reader walks.

const readTrees = new WeakMap();

/** The nodes of each tree under `root` that steps and clicks can change. */
function treesIn(root) {
  return [...root.querySelectorAll(".dt-viewport > svg:has(> .dt-node[data-node])")].map(nodesOf);
}

/**
 * A drawing's nodes, every subtree in one piece. `home` is where Python put a node's middle, and `x`
 * where it is now. `key` finds it again in another drawing, where its id alone might mean another node.
 */
function nodesOf(svg) {
  if (readTrees.has(svg)) return readTrees.get(svg);
  const [nodes, edges] = [[], [null, ...svg.querySelectorAll(".dt-edge")]];
  const size = (part, side) => part?.querySelector("rect")[side].baseVal.value ?? 0;
  for (const [k, box] of svg.querySelectorAll(".dt-node").entries()) {
    const [id, facts, edge] = [box.dataset.node, box.firstChild.textContent, edges[k]];
    const { e: left, f: top } = box.transform.baseVal[0].matrix;
    const [home, parent] = [left + size(box, "width") / 2, nodes.at(-1)?.way.findLast((above) => above.top < top)];
    const [width, height] = [Math.max(size(box, "width"), size(edge, "width")), size(box, "height")];
    const node = { id, facts, key: `${id} ${facts}`, box, edge, parent, children: [], left, top, width, height, home, x: home };
    node.way = [...(parent?.way ?? []), node];
    parent?.children.push(node);
    nodes.push(node);
  }
  return readTrees.set(svg, nodes).get(svg);
}

const hasState = ({ box }, state) => (box.dataset.state ?? "").split(" ").includes(state);
const isClosed = (node) => hasState(node, "open") || hasState(node, "leaf");

/** What a node shows with its branches closed, or else with its question. */
function faceOf({ box }, closed) {
  return (closed && box.querySelector(".dt-face-open, .dt-face-leaf")) || box.querySelector(".dt-face-ask") || box;
}

/** The states with the highlight moved to a clicked node and the way to it. */
function withHighlight(states, node) {
  const moved = Object.entries(states).map(([id, state]) => [id, state.replace(/ ?(current|path)/g, "")]);
  const lit = Object.fromEntries(moved);
  for (const { id } of node.way) lit[id] = `${lit[id] ?? ""} ${id === node.id ? "current path" : "path"}`.trim();
  return lit;
}

/** Make a tree an outline, with one stop for Tab. `cutOff` is said of what has been pruned away. */
function outline(nodes, cutOff) {
  const stop = nodes.find((node) => hasState(node, "current")) ?? nodes[0];
  nodes[0].box.ownerSVGElement.role = "tree";
  for (const node of nodes) {
    const { box, edge, facts, way } = node;
    const isCut = way.slice(0, -1).some(isClosed);
    const state = `${box.dataset.state} ${isCut} ${node === stop}`;
    if (state === node.outlined) continue;
    node.outlined = state;
    const face = faceOf(node, isClosed(node));
    const words = [...face.querySelectorAll(face === box ? "[font-weight]" : "text")].map((text) => text.textContent);
    Object.assign(box, {
      role: "treeitem",
      tabIndex: node === stop ? 0 : -1,
      ariaLevel: way.length,
      ariaLabel: `${facts}: ${words.join(" ")}${isCut ? ` (${cutOff})` : ""}`,
      ariaSelected: hasState(node, "current"),
      ariaExpanded: node.children.length ? !isClosed(node) : null,
    });
    if (edge) edge.ariaHidden = true;
  }
}

/** ↑ and ↓ go from node to node. */
function walkOutline(event) {
  const by = upOrDown(event);
  if (!by || event.target.role !== "treeitem") return;
  event.preventDefault();
  const boxes = [...event.target.parentNode.querySelectorAll('.dt-node:not([data-state~="hidden"])')];
  boxes[boxes.indexOf(event.target) + by]?.focus();
}
