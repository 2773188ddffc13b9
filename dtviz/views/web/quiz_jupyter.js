// Ties the player and the guess to their widget models. It follows quiz.js and jupyter.js.

/** Jupyter would take a letter or Enter for a command, and Shift+Enter in the answer box would run the cell. */
function keepKeys(root, signal) {
  const pressed = ({ target, key, shiftKey, ctrlKey, metaKey, altKey }) => {
    if (!root.contains(target)) return;
    const isJupyters = ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter" && !target.form?.matches(".dt-step"));
    target.toggleAttribute("data-lm-suppress-shortcuts", !isJupyters);
  };
  window.addEventListener("keydown", pressed, { capture: true, signal });
}

function renderBox({ model, el }) {
  const [root, notice, removed] = [block(""), element("div", { role: "status" }), new AbortController()];
  let [view, isAwake] = [null, true];
  const tell = () => {
    const words = isAwake ? model.get("notice") : model.get("paper").words.asleep;
    Object.assign(notice, { className: words && "dt-saved", textContent: words });
  };
  const link = async (anchor, { lesson, anchor: section }) => {
    const { resolver, linkHandler } = model.widget_manager.rendermime ?? {};
    Object.assign(anchor, { href: `${lesson}.ipynb#${section}`, target: "_blank" });
    if (resolver) linkHandler?.handleLink(anchor, decodeURI(await resolver.resolveUrl(`${lesson}.ipynb`)), `#${section}`);
  };
  const send = ({ sheet }, news) => isAwake && model.send({ topic: sheet.topic, seed: sheet.seed, ...news });
  const sendTies = ({ work }) => send(work, { taken: work.sheet.steps.map((step) => work.entry(step).taken ?? null) });
  const source = ({ target }) => view.views.find(({ element }) => element === target);
  const another = model.get("has_another") ? () => send(view.views[0], { another: true }) : null;
  const play = () => {
    view = playPaper(root, model.get("paper"), { another, link });
    view.views.filter(({ work }) => work.isUnderWay).forEach(sendTies);
  };
  root.addEventListener("dt-attempt", (event) => send(source(event), { outcome: event.detail.outcome }));
  root.addEventListener("dt-settled", (event) => sendTies(source(event)));
  el.classList.add("dtviz", "tex2jax_ignore", "mathjax_ignore", "dt-answer-box");
  el.lang = model.get("paper").language;
  el.append(root, notice);
  model.on("change:paper", play);
  model.on("change:notice", tell);
  play();
  keepKeys(el, removed.signal);
  watchKernel(model, (awake) => ((isAwake = awake), tell()), removed.signal);
  return () => removed.abort();
}

function renderGuess({ model, el }) {
  const removed = new AbortController();
  el.lang = model.get("guess").step.key.language;
  el.classList.add("dtviz", "tex2jax_ignore", "mathjax_ignore");
  playGuess(el, model.get("guess"));
  keepKeys(el, removed.signal);
  return () => removed.abort();
}
