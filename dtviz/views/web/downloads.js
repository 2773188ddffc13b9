// Asks Python for a file when its link is clicked, and hands the reply to the browser to save.

function renderDownloads({ model, el }) {
  const words = model.get("words");
  const note = element("p", { className: "dt-note", role: "status" });
  const awaited = new Set(); // by this view, so that neither a double click nor a twin saves twice
  const link = (name) => {
    const onclick = (event) => {
      event.preventDefault();
      if (!awaited.has(name) && event.detail < 2) {
        awaited.add(name);
        note.textContent = words.busy;
        model.send({ name });
      }
    };
    return element("a", { href: "#", onclick }, name);
  };
  model.on("msg:custom", ({ name, problem }, content) => {
    if (!awaited.delete(name)) return;
    note.textContent = problem ?? (awaited.size ? words.busy : "");
    if (problem) return;
    const href = URL.createObjectURL(new Blob(content, { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  const links = element("div", { className: "dt-row dt-downloads" }, ...model.get("names").map(link));
  el.append(element("p", { className: "dt-note" }, words.title), links, note);
}
