// Notes each attempt on the site, and shows the record. It follows storage.js and progress.js.

const keeping = document.querySelector("main").dataset;
const keptRecord = isOnDisk && navigator.userAgent.includes("Firefox") ? storeThrough(keeping.keeper) : storeRecord;
const progressViews = [...document.querySelectorAll(".dt-record")].map((view) => progressView(view, showRecord));

/** Passes a request to the storage, and brings the page's views up to date. */
async function showRecord(request = {}) {
  const { text, aside, isKept } = await keptRecord(request);
  const download = ([name, held]) => button(`${name}.jsonl`, `${name}.jsonl`, () => saveText(`${name}.jsonl`, held));
  for (const show of progressViews)
    if (isKept) show({ text, said: request.said, notice: aside.length ? [keeping.setAside, ...aside.map(download)] : "" });
    else show({ text, notice: keeping.noStorage });
  return isKept;
}

document.addEventListener("dt-attempt", async ({ target, detail: { skill, outcome } }) => {
  const cell = target.closest?.(".dt-cell");
  const isKept = await showRecord({ add: recordLines([{ version: 1, time: new Date().toISOString(), skill, outcome }]) });
  if (!isKept && cell && !cell.querySelector(".dt-unkept"))
    cell.append(element("p", { className: "dt-notice dt-unkept", role: "status" }, keeping.noStorage));
});
for (const news of ["storage", "pageshow", "focus"]) addEventListener(news, () => showRecord());
showRecord();
