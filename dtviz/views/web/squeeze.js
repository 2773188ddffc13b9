// Moves the boxes of a drawing that is too wide closer together. Nothing shrinks or changes order.

const GAP = 6; // pixels between neighbours, and at the sides

const readRows = new WeakMap();

/** A drawing's rows of boxes, the width that Python gave it, and the least that it needs. */
function rowsOf(svg) {
  if (!readRows.has(svg)) {
    const [rows, { width }] = [[], svg.viewBox.baseVal];
    for (const node of nodesOf(svg)) (rows[node.way.length - 1] ??= []).push(node);
    readRows.set(svg, { rows, width, narrowest: Math.min(width, widthOf(rows)) });
  }
  return readRows.get(svg);
}

const widthOf = (rows) => Math.ceil(Math.max(...rows.map((row) => row.reduce((sum, { width }) => sum + width + GAP, GAP))));

/**
 * The width to take, and a place for each box. While what has grown fits the room, it has all of
 * it. After that, the boxes stand where they will stay.
 */
function squeezed(svg, room) {
  const { rows, width: natural, narrowest } = rowsOf(svg);
  const grown = rows.map((row) => row.filter((node) => !hasState(node, "hidden")));
  const isGrowing = narrowest > room && widthOf(grown) <= room;
  const width = isGrowing ? room : Math.min(natural, Math.max(narrowest, room));
  const places = new Map(rows.flat().map((node) => [node, (node.home * width) / natural]));
  if (width < natural) for (const row of isGrowing ? grown : rows) separate(row, places, width);
  return { width, places };
}

/** Push a row's boxes apart, as much to the left as to the right. */
function separate(row, places, width) {
  const pushed = (boxes, wanted) => {
    let [taken, needed] = [GAP, widthOf([boxes]) - GAP];
    return boxes.map((box) => {
      const left = Math.min(Math.max(taken, wanted(box) - box.width / 2), width - needed);
      [taken, needed] = [left + box.width + GAP, needed - box.width - GAP];
      return left + box.width / 2;
    });
  };
  const rightwards = pushed(row, (box) => places.get(box));
  const leftwards = pushed([...row].reverse(), (box) => width - places.get(box)).reverse();
  row.forEach((box, k) => places.set(box, (rightwards[k] + width - leftwards[k]) / 2));
}

/** Put boxes in their places, with their edges. Given how far the drawing just `scrolled`, they glide. */
function moveTo(places, scrolled = null) {
  const was = new Map([...places.keys()].map((node) => [node, node.x]));
  places.forEach((x, node) => (node.x = Math.round(x - node.home) + node.home));
  const hasMoved = (node) => node && node.x !== was.get(node);
  const glides = scrolled !== null && [...places.keys()].some((node) => node.parent && hasMoved(node));
  const seen = (node) => node.way.findLast(({ isShown }) => isShown) ?? node; // a new box comes with its parent
  const from = (node) => node.x + was.get(seen(node)) - seen(node).x + scrolled;
  for (const node of places.keys()) {
    const { box, edge, parent } = node;
    const [, ...label] = edge?.children ?? [];
    if (hasMoved(node)) {
      box.setAttribute("transform", `translate(${node.left + node.x - node.home} ${node.top})`);
      label.forEach((part) => (part.style.translate = `${node.x - node.home}px`));
    }
    if (edge && (hasMoved(node) || hasMoved(parent))) edge.firstChild.setAttribute("d", curveOf(node, parent.x, node.x));
    if (!glides || hasState(node, "hidden") || node.way.slice(-2).every((one) => from(one) === one.x)) continue;
    box.animate([{ translate: `${from(node) - node.x}px`, offset: 0 }], GLIDE);
    label.forEach((part) => part.animate([{ translate: `${from(node) - node.home}px`, offset: 0 }], GLIDE));
    edge?.firstChild.animate([{ d: `path("${curveOf(node, from(parent), from(node))}")`, offset: 0 }], GLIDE);
  }
  for (const node of places.keys()) node.isShown = !hasState(node, "hidden");
}

/** An edge's first two points are under the parent, and the rest are over the child. */
function curveOf({ edge }, start, end) {
  let point = 0;
  const curve = edge.firstChild.getAttribute("d");
  return curve.replace(/[-\d.]+ ([-\d.]+)/g, (_, y) => `${(point++ < 2 ? start : end).toFixed(1)} ${y}`);
}
