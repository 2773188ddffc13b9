// The playground's two controls that ipywidgets lacks.

/** A file that is too large never leaves the browser: only its name and size are sent. */
function renderUpload({ model, el }) {
  const input = element("input", { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const fits = file.size <= model.get("most_bytes");
    const content = fits ? await file.arrayBuffer().catch(() => null) : null;
    model.send({ name: file.name, size: file.size }, undefined, content ? [content] : []);
    input.value = ""; // so that the same file can be chosen again, once it is mended
  });
  el.classList.add("dt-buttons");
  el.append(element("button", { onclick: () => input.click() }, model.get("description")), input);
}

/** A tick for each column, in one widget however many there are. */
function renderTicks({ model, el }) {
  const words = model.get("words");
  const list = element("div", { className: "dt-tick-list" });
  const boxes = () => [...list.querySelectorAll("input")];
  const send = (keep) => {
    model.set("ticked", boxes().filter(keep).map((box) => +box.value));
    model.save_changes();
  };
  const tick = () => {
    const ticked = new Set(model.get("ticked"));
    for (const box of boxes()) box.checked = ticked.has(+box.value);
  };
  const draw = () => {
    const label = ({ place, name, reason }) => {
      const box = element("input", { type: "checkbox", value: place });
      return element("label", {}, box, name, element("span", { className: "dt-note" }, reason));
    };
    list.replaceChildren(...model.get("columns").map(label));
    tick();
  };
  list.addEventListener("change", () => send((box) => box.checked));
  const all = element("button", { onclick: () => send(() => true) }, words.all);
  const none = element("button", { onclick: () => send(() => false) }, words.none);
  el.classList.add("dt-ticks");
  el.append(model.get("description"), list, element("div", { className: "dt-buttons" }, all, none));
  model.on("change:columns", draw);
  model.on("change:ticked", tick);
  draw();
}
