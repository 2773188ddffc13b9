// Ties the step buttons and the stage to their widget models.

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
  const draw = () => {
    const position = controls.map((control) => Number(control.get("index") ?? control.get("value")));
    if (position.join() === model.get("drawn").join()) return stage.show((latest = sent()), model.get("picked"));
    const neighbour = model.get("neighbours")[position.join()];
    if (neighbour) return stage.show((latest = { ...sent(), ...neighbour }));
    stage.show({ ...latest, ...model.get("glances")[position[model.get("stepper")]] }, null, true);
  };
  model.on("change", () => ((latest = sent()), draw()));
  controls.forEach((control) => control.on("change:index", draw));
  draw();
  return () => controls.forEach((control) => control.off("change:index", draw));
}
