// Reports the pointer and the keys on a sketch to Python, which alone knows what they do.

const REACH = { mouse: 9, pen: 12, touch: 20 }; // pixels from a point, within which it is picked up
const REST = 200; // milliseconds without a move, after which a drag has come to rest
const SKETCH_KEYS = /^(Arrow\w+|Enter| |Delete|Backspace|[npz])$/;

/** Of a drag, only the latest place waits for Python's reply, so none can pile up. */
function postman(model) {
  let awaited = 0;
  let latest = null;
  let moving = null; // the place of a drag that has not come to rest, and the wait until it has
  const post = (act, ...values) => ((awaited += 1), model.send({ act, values }), hastenReply(model, () => awaited));
  const flush = () => latest && (post("drag", ...latest), (latest = null));
  const report = (place, isMoving) => ((latest = [...place, isMoving]), awaited || flush());
  const rest = () => moving && (clearTimeout(moving.wait), report(moving.place, false), (moving = null));
  model.on("msg:custom", () => (awaited = Math.max(0, awaited - 1)) || flush());
  return {
    isWaiting: () => awaited > 0,
    drag: (place) => (clearTimeout(moving?.wait), (moving = { place, wait: setTimeout(rest, REST) }), report(place, true)),
    drop: () => (rest(), flush()),
    send: (...message) => (flush(), post(...message)),
    forget: () => (flush(), (awaited = 0)), // a reply that was lost must not hold up the next drag
  };
}

function renderPen({ model, el }) {
  const python = postman(model);
  const removed = new AbortController();
  const board = () => el.closest(".dtviz-widget");
  const find = (selector) => board()?.querySelector(selector);
  /** Jupyter sees a key on its way down, and the picture is replaced at every change. */
  const listen = (type, handle) =>
    window.addEventListener(type, (event) => board()?.contains(event.target) && !find(".dt-asleep") && handle(event), {
      capture: true,
      signal: removed.signal,
    });

  const brushes = element("div", { className: "dt-brushes" });
  const help = element("div", { className: "dt-help dt-note", tabIndex: 0, role: "application" });
  const draw = () => {
    const choose = (k) => (model.set("brush", k), model.save_changes());
    const brush = (innerHTML, k) => element("button", { innerHTML, onclick: () => choose(k) });
    const words = model.get("words");
    brushes.replaceChildren(...model.get("brushes").map(brush));
    help.replaceChildren(element("span", {}, words.help), element("span", {}, (help.ariaLabel = words.keys)));
    showBrush();
  };
  const showBrush = () => [...brushes.children].forEach((b, k) => (b.ariaPressed = k === model.get("brush")));
  model.on("change:brushes change:words", draw);
  model.on("change:brush", showBrush);
  model.on("msg:custom", () => {
    const [cell, box] = [find("td .dt-in-hand")?.parentElement, find(".dt-pad .dt-scroll")];
    if (cell) box.scrollLeft = cell.offsetLeft + cell.offsetWidth + 40 - box.clientWidth;
  });
  el.classList.add("dt-pen");
  el.append(brushes, help);
  draw();

  let pressed = null;
  const pixel = ({ x, y }) => {
    const svg = find(".dt-pad > svg");
    const box = svg.getBoundingClientRect();
    const scale = svg.viewBox.baseVal.width / box.width;
    return [(x - box.left) * scale, (y - box.top) * scale];
  };
  listen("pointerdown", (event) => {
    if (event.button || !event.isPrimary || !event.target.closest(".dt-pad")) return;
    const cell = event.target.closest("td")?.querySelector("[data-cell]");
    if (!cell && !find(".dt-pad > svg")) return;
    pressed = { x: event.x, y: event.y, id: event.pointerId, cell, hasMoved: false };
    board().setPointerCapture(event.pointerId);
    python.forget();
    if (!cell) python.send("press", ...pixel(event), REACH[event.pointerType] ?? REACH.mouse);
  });
  listen("pointermove", (event) => {
    if (event.pointerId !== pressed?.id) return;
    pressed.hasMoved ||= Math.hypot(event.x - pressed.x, event.y - pressed.y) > REACH[event.pointerType] / 3;
    if (pressed.hasMoved && !pressed.cell) python.drag(pixel(event));
  });
  listen("pointerup", (event) => {
    if (event.pointerId !== pressed?.id) return;
    if (pressed.cell) python.send("cell", ...pressed.cell.dataset.cell.split(",").map(Number));
    else if (pressed.hasMoved) python.drop();
    else python.send("tap");
    pressed = null;
    help.focus(IN_PLACE);
  });
  listen("pointercancel", () => (pressed = null));
  listen("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isJupyters = event.altKey || (key !== "z" && (event.ctrlKey || event.metaKey)) || (key === "Enter" && event.shiftKey);
    if (event.target !== help || isJupyters || !SKETCH_KEYS.test(key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!(event.repeat && python.isWaiting())) python.send("key", key, event.shiftKey);
  });
  return () => removed.abort();
}
