// Ties the step buttons and the stage to their widget models.

const MOST_KEPT = 400; // frames

async function renderButtons({ model, el }) {
  const slider = await model.widget_manager.get_model(model.get("slider"));
  const set = (k) => (slider.set("index", k), slider.save_changes());
  const step = { get: () => slider.get("index"), set, last: model.get("last") };
  return addStepButtons(el, model.get("words"), step);
}

/**
 * Jupyter takes the arrow keys to fold sections and move between cells. After a click anywhere in
 * a widget, ← and → go to its slider instead. A slider, menu or node keeps a key only if it is marked,
 * and the mark turns off every shortcut, Shift+Enter too, so it is set key by key.
 */
function keepArrowKeys(stage, signal) {
  const board = () => stage.closest(".dtviz-widget");
  const isInside = (target) => board() && target.closest?.(".dtviz-widget") === board();
  const handleOf = (part) => part?.querySelector(".noUi-handle");
  const clicked = ({ target }) => {
    if (!isInside(target)) return;
    const slider = target.closest(".widget-slider");
    if (slider || !board().contains(document.activeElement)) handleOf(slider ?? board())?.focus(IN_PLACE);
  };
  const pressed = (event) => {
    const { target, key } = event;
    if (!isInside(target)) return;
    if (target.matches(".noUi-handle, select"))
      return target.toggleAttribute("data-lm-suppress-shortcuts", key.startsWith("Arrow"));
    if (target.role === "treeitem") target.toggleAttribute("data-lm-suppress-shortcuts", upOrDown(event) !== 0);
    const handle = handleOf(board().querySelector(".dt-steps") ?? board());
    if (!handle || !sideways(event)) return;
    event.preventDefault();
    event.stopPropagation();
    handle.focus(IN_PLACE);
    handle.dispatchEvent(new KeyboardEvent("keydown", { key }));
  };
  const first = { capture: true, signal }; // Notebook 7 sees a key on its way down to the control
  window.addEventListener("click", clicked, first);
  window.addEventListener("keydown", pressed, first);
}

/** ipywidgets gives a screen reader no name for a slider, and only the number of its notch. */
function nameSliders(stage, words) {
  for (const slider of stage.closest(".dtviz-widget")?.querySelectorAll(".widget-slider") ?? []) {
    const text = (part) => slider.querySelector(part).textContent.trim();
    const said = { ariaLabel: text(".widget-label") || words.step, ariaValueText: text(".widget-readout") };
    Object.assign(slider.querySelector(".noUi-handle") ?? {}, said);
  }
}

/** Calls `tell` with whether the kernel that made a widget can be reached, now and at each change. */
function watchKernel(model, tell, signal) {
  const layout = model.get("layout"); // unlike anywidget's `model`, it knows of its connection
  const kernel = model.widget_manager.kernel; // only in JupyterLab, where a crash closes no connection
  let [gone, told] = [false, null];
  const check = () => {
    gone ||= kernel?.isDisposed || ["restarting", "autorestarting", "dead"].includes(kernel?.status);
    const awake = !gone && layout.comm_live !== false && (!kernel || kernel.connectionStatus === "connected");
    if (awake !== told) tell((told = awake)); // the status also changes with every message, to any widget
  };
  const news = kernel ? [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed] : [];
  layout.on("comm_live_update", check);
  news.forEach((source) => source.connect(check));
  signal.addEventListener("abort", () => {
    layout.off("comm_live_update", check);
    news.forEach((source) => source.disconnect(check));
  });
  check();
}

/** The controls are watched here in the browser, so a frame that was sent ahead shows at once. */
async function renderStage({ model, el }) {
  const controls = await Promise.all(model.get("controls").map((id) => model.widget_manager.get_model(id)));
  const pick = (id) => (model.set("picked", id), model.save_changes());
  const drag = (name, distances) => {
    // The model has one message on its way at a time and merges the rest, so no backlog builds.
    const control = controls[model.get("names").indexOf(name)];
    if (el.contains(notice)) return;
    control.set("index", nearest(distances));
    control.save_changes();
  };
  const stage = new Stage(el, model.get("words"), model.get("clickable") ? pick : null, drag);
  const name = () => nameSliders(el, model.get("words"));
  new ResizeObserver(name).observe(el); // as soon as it is on the page
  const sent = () => Object.fromEntries([...PANELS, "states"].map((name) => [name, model.get(name)]));
  let latest = sent();
  const kept = new Map();
  const keep = () => {
    for (const [key, changes] of Object.entries(model.get("ahead"))) {
      kept.delete(key);
      kept.set(key, { ...sent(), ...changes });
      if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
    }
  };
  const notice = element("div", { className: "dt-asleep", role: "status" }, model.get("asleep"));
  const draw = () => {
    if (el.contains(notice)) return;
    requestAnimationFrame(name);
    const position = controls.map((control) => Number(control.get("index") ?? control.get("value")));
    if (position.join() === model.get("drawn").join()) return stage.show((latest = sent()), model.get("picked"));
    if (kept.has(position.join())) return stage.show((latest = kept.get(position.join())));
    const glance = model.get("glances")[position[model.get("stepper")]];
    stage.show({ ...latest, ...glance }, null, glance ? ["side", "more", "math"] : PANELS);
  };
  const isAhead = () => stage.element.matches(".dt-ahead");
  const moved = () => {
    if (!isAhead()) hastenReply(model, isAhead);
    draw();
  };
  const moves = "change:index change:value";
  model.on("change:ahead", keep);
  model.on("change", () => ((latest = sent()), draw()));
  controls.forEach((control) => control.on(moves, moved));
  keep();
  draw();
  const removed = new AbortController();
  keepArrowKeys(el, removed.signal);
  watchKernel(model, (awake) => (awake ? (notice.remove(), draw()) : el.prepend(notice)), removed.signal);
  return () => {
    removed.abort();
    controls.forEach((control) => control.off(moves, moved));
  };
}
