// Fills in the view that classroom/study/progress.py makes. It follows attempts.js.

function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Each skill with its last outcome. Where there is no Python, untried functions do not count. */
function standing(attempts, plan) {
  const last = new Map(attempts.map(({ skill, outcome }) => [skill, outcome]));
  const all = Object.entries(plan.skills).map(([name, skill]) => ({ ...skill, outcome: last.get(name) }));
  return all.filter(({ kind, outcome }) => outcome || kind !== "function" || !plan.pages);
}

function fillTally(tally, own, words) {
  const [solved, missed] = ["solved", "missed"].map((wanted) => own.filter(({ outcome }) => outcome === wanted));
  const counts = { n: own.length, tried: solved.length + missed.length, solved: solved.length, missed: missed.length };
  const sections = [...new Set(missed.map(({ section }) => section).filter(Boolean))].sort((a, b) => a - b);
  const said = [counts.tried ? worded(words.tally, counts) : words.untried];
  if (sections.length) said.push(worded(words.reread, { sections: sections.map((k) => `§${k}`).join(" ") }));
  tally.firstChild.style.setProperty("--dt-solved", `${(100 * counts.solved) / (counts.n || 1)}%`);
  tally.firstChild.style.setProperty("--dt-tried", `${(100 * counts.tried) / (counts.n || 1)}%`);
  tally.lastChild.textContent = said.join(" · ");
}

/** A sentence, and the lesson to which it leads. */
function whatNext(attempts, skills, plan) {
  const { words, titles } = plan;
  const { due } = schedule(attempts, plan);
  if (due.length) return [worded(words.next_review, { n: due.length }), plan.review];
  const broken = skills.find(({ kind, outcome }) => kind === "function" && outcome === "missed");
  if (broken && !plan.pages) return [worded(words.next_function, { title: titles[broken.lesson] })];
  const untried = skills.filter(({ lesson, outcome }) => !outcome && lesson in titles);
  const lesson = Math.min(...untried.filter(({ kind }) => kind !== "function").map((skill) => skill.lesson));
  if (lesson === Infinity) return [words.next_exam, plan.review];
  const n = untried.filter((skill) => skill.lesson === lesson).length;
  return [worded(words.next_lesson, { title: titles[lesson], n }), lesson];
}

/**
 * Brings a view to life. `ask` takes {add, erase, said} to whoever keeps the record, who then calls
 * the function returned here with the record's text, a notice about its keeping, and what was said.
 */
function progressView(view, ask) {
  const plan = JSON.parse(view.dataset.plan);
  const { words } = plan;
  const [next, kept, said, file] = [".dt-next", ".dt-kept", ".dt-said", "input"].map((part) => view.querySelector(part));
  const [keys, sure] = view.querySelectorAll(".dt-record-keys");
  const key = (name) => view.querySelector(`button[name="${name}"]`);
  let attempts = [];
  const confirming = (isOn) => {
    [keys.hidden, sure.hidden] = [isOn, !isOn];
    key(isOn ? "keep" : "erase").focus(IN_PLACE);
  };
  key("export").onclick = () => saveText(`${RECORD_NAME}.jsonl`, recordLines(attempts));
  key("import").onclick = () => file.click();
  key("erase").onclick = () => confirming(true);
  key("keep").onclick = () => confirming(false);
  key("erase_now").onclick = () => (confirming(false), ask({ erase: true, said: words.erased }));
  file.onchange = async () => {
    const [chosen] = file.files;
    const isLarge = chosen.size > plan.mostBytes;
    const read = readRecord(isLarge ? "" : await chosen.text());
    const add = recordLines(read.attempts);
    const n = readRecord(recordLines(attempts) + add).attempts.length - attempts.length;
    const refusal = isLarge ? words.too_large : words.not_a_record;
    const message = !add ? refusal : read.isSound ? words.imported : words.imported_some;
    file.value = "";
    ask({ add, said: worded(message, { n, megabytes: plan.mostBytes / 1e6 }) });
  };
  return (record) => {
    ({ attempts } = readRecord(record.text));
    const skills = standing(attempts, plan);
    for (const tally of view.querySelectorAll(".dt-tally"))
      fillTally(tally, skills.filter(({ lesson }) => lesson === Number(tally.dataset.lesson)), words);
    const [sentence, lesson] = whatNext(attempts, skills, plan);
    const [href, { due, next: day }] = [plan.pages?.[lesson], schedule(attempts, plan)];
    const later = !due.length && day < Infinity ? worded(words.due_later, { day: writtenDay(day) }) : "";
    next.replaceChildren(element(href ? "a" : "b", href ? { href } : {}, sentence), element("div", {}, later));
    kept.replaceChildren(...[record.notice].flat().filter(Boolean));
    if (record.said) said.textContent = record.said;
  };
}

/** In a notebook. Other lessons add to the record, so it is read again whenever it comes into sight. */
function renderProgress({ model, el }) {
  el.innerHTML = model.get("html");
  const show = progressView(el.querySelector(".dt-record"), (request) => model.send(request));
  const draw = () => show(model.get("kept"));
  const reread = () => model.send({});
  const removed = new AbortController();
  model.on("change:kept", draw);
  draw();
  new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && reread()).observe(el);
  for (const news of ["focus", "dt-attempt"]) window.addEventListener(news, reread, { signal: removed.signal });
  return () => (removed.abort(), model.off("change:kept", draw));
}
