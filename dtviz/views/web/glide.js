// What a panel's old and new contents have in common glides from the old place to the new.

const GLIDE = { duration: 260, easing: "ease-out" };
const SWEEP = { duration: 420, easing: "ease-in-out" };
const MOST_GLIDING = 60;
const GEOMETRY = { circle: ["cx", "cy", "r"], rect: ["x", "y", "width", "height"] };

function glide(old, panel) {
  const charts = old.querySelectorAll(".dt-chart");
  panel.querySelectorAll(".dt-chart").forEach((chart, k) => {
    if (!chart.firstChild?.isEqualNode(charts[k]?.firstChild ?? null)) return; // other axes
    glideShapes(charts[k], chart);
    sweepCut(charts[k], chart);
  });
  const tables = old.querySelectorAll(".dt-bars tbody");
  panel.querySelectorAll(".dt-bars tbody").forEach((table, k) => glideBars([...(tables[k]?.rows ?? [])], table));
}

/** The shapes over a plot's axes are the same things, if as many are painted that way as before. */
function glideShapes(oldChart, chart) {
  const paint = (shape) => [shape.localName, shape.getAttribute("fill"), shape.getAttribute("stroke")].join();
  const [before, now] = [oldChart, chart].map((svg) => [...svg.querySelectorAll(":scope > :not(g)")]);
  for (const kind of new Set(now.length <= MOST_GLIDING ? now.map(paint) : [])) {
    const [olds, shapes] = [before, now].map((all) => all.filter((shape) => paint(shape) === kind));
    if (olds.length !== shapes.length) continue;
    shapes.forEach((shape, k) => {
      const start = startOf(olds[k], shape);
      if (start) shape.animate([{ ...start, offset: 0 }], GLIDE);
    });
  }
}

/** The style that makes a shape look as it did, if it has moved and can move smoothly. */
function startOf(old, shape) {
  if (old.isEqualNode(shape)) return null;
  const was = (name) => old.getAttribute(name);
  const back = (name) => `${was(name) - shape.getAttribute(name)}px`;
  if (shape.localName === "text") return { translate: `${back("x")} ${back("y")}` };
  if (shape.localName === "path") {
    const [from, to] = [old, shape].map((path) => path.getAttribute("d").replace(/[-\d.]+/g, ""));
    return from === to && { d: `path("${was("d")}")` };
  }
  const names = GEOMETRY[shape.localName];
  return names && Object.fromEntries(names.map((name) => [name, `${was(name)}px`]));
}

/** A new cut is drawn across the region that it divides, and one that is undone is drawn back. */
function sweepCut(oldChart, chart) {
  const region = (within, id) => within.querySelector(`.dt-region[data-node="${id}"]`);
  for (const [cutIn, wholeIn, direction] of [[chart, oldChart, "normal"], [oldChart, chart, "reverse"]]) {
    const cut = cutIn.querySelector(".dt-cut");
    const whole = cut && !region(wholeIn, cut.dataset.node) && region(wholeIn, cut.dataset.parent);
    if (!whole) continue;
    const [line, passing] = [cut.firstChild, svgElement("g", { class: "dt-passing" })];
    [...chart.querySelectorAll(".dt-region")].at(-1).after(passing);
    line.setAttribute("pathLength", 1);
    if (cutIn === oldChart) passing.append(line);
    else {
      const paper = svgElement("path", { d: whole.firstChild.getAttribute("d"), style: "fill:var(--dt-paper)" });
      passing.append(paper, ...whole.children);
      passing.animate({ opacity: [1, 1, 0] }, SWEEP);
    }
    const drawn = line.animate({ strokeDasharray: ["0 1", "1 1"] }, { ...SWEEP, direction });
    drawn.onfinish = drawn.oncancel = () => passing.remove();
  }
}

/** A bar grows from the length that it had, or from none, and its line slides to its new rank. */
function glideBars(oldLines, { rows }) {
  [...rows].forEach((line, rank) => {
    const was = oldLines.findIndex((old) => old.dataset.key === line.dataset.key);
    const width = oldLines[was]?.querySelector(".dt-bar i").style.width ?? "0%";
    line.querySelector(".dt-bar i").animate([{ width, offset: 0 }], SWEEP);
    const lower = was < 0 ? 0 : Math.min(was, rows.length - 1) - rank;
    if (was < 0 && oldLines.length) line.animate({ opacity: [0, 0, 1] }, SWEEP);
    if (lower) line.animate({ translate: [`0 ${100 * lower}%`, "0 0"] }, SWEEP);
  });
}
