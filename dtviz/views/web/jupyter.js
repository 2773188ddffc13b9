// Ties the step buttons and the stage to their widget models.

const MOST_KEPT = 400; // frames

async function renderButtons({ model, el }) {
  const slider = await model.widget_manager.get_model(model.get("slider"));
  const set = (k) => (slider.set("index", k), slider.save_changes());
  const step = { get: () => slider.get("index"), set, last: model.get("last") };
  return addStepButtons(el, model.get("words"), step);
}

/**
 * Jupyter takes the arrow keys to move between cells, even from a focused slider or menu, unless
 * that is marked. The mark turns off every shortcut, Shift+Enter too, so it is set key by key.
 * Returns the function that stops this.
 */
function keepArrowKeys(stage) {
  const mark = ({ target, key }) => {
    if (stage.closest(".dtviz-widget")?.contains(target) && target.matches(".noUi-handle, select"))
      target.toggleAttribute("data-lm-suppress-shortcuts", key.startsWith("Arrow"));
  };
  const first = { capture: true }; // Notebook 7 sees a key on its way down to the control
  window.addEventListener("keydown", mark, first);
  return () => window.removeEventListener("keydown", mark, first);
}

/** The controls are watched here in the browser, so a frame that was sent ahead shows at once. */
async function renderStage({ model, el }) {
  const controls = await Promise.all(model.get("controls").map((id) => model.widget_manager.get_model(id)));
  const pick = (id) => (model.set("picked", id), model.save_changes());
  const stage = new Stage(el, model.get("words"), model.get("clickable") ? pick : null);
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
  const draw = () => {
    const position = controls.map((control) => Number(control.get("index") ?? control.get("value")));
    if (position.join() === model.get("drawn").join()) return stage.show((latest = sent()), model.get("picked"));
    if (kept.has(position.join())) return stage.show((latest = kept.get(position.join())));
    stage.show({ ...latest, ...model.get("glances")[position[model.get("stepper")]] }, null, true);
  };
  const moves = "change:index change:value";
  model.on("change:ahead", keep);
  model.on("change", () => ((latest = sent()), draw()));
  controls.forEach((control) => control.on(moves, draw));
  keep();
  draw();
  const releaseKeys = keepArrowKeys(el);
  return () => {
    releaseKeys();
    controls.forEach((control) => control.off(moves, draw));
  };
}
