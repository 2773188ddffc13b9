// Ties the step buttons and the stage to their widget models.

const MOST_KEPT = 400; // frames

async function renderButtons({ model, el }) {
  const slider = await model.widget_manager.get_model(model.get("slider"));
  const set = (k) => (slider.set("index", k), slider.save_changes());
  const step = { get: () => slider.get("index"), set, last: model.get("last") };
  return addStepButtons(el, model.get("words"), step);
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
  return () => controls.forEach((control) => control.off(moves, draw));
}
