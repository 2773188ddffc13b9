// The site's review and mock exams, from the problems that site/study.py stored. It follows record.js.

/** Today's review, as study/papers.py would set it. */
async function dueReview(plan) {
  const { attempts } = readRecord((await keptRecord({})).text);
  const [{ due, next }, { words, most }] = [schedule(attempts, plan), plan];
  const fresh = async (name) => {
    const problems = await unpack(plan.problems[name]);
    return problems[attempts.filter(({ skill }) => skill === name).length % problems.length];
  };
  let note = next < Infinity ? worded(words.due_later, { day: writtenDay(next) }) : words.nothing_due;
  if (due.length) note = due.length > most ? words.first_of_due : due.length > 1 ? words.due : words.due_one;
  const sheets = await Promise.all(due.slice(0, most).map(fresh));
  return { ...plan.paper, sheets, note: worded(note, { n: due.length, shown: most }) };
}

for (const papers of document.querySelectorAll(".dt-papers")) {
  const plan = JSON.parse(papers.dataset.plan);
  let turn = 0;
  const play = async () => {
    const paper = await (plan.exams ? unpack(plan.exams[turn++ % plan.exams.length]) : dueReview(plan));
    papers.firstChild.replaceWith(element("div"));
    playPaper(papers.firstChild, paper);
  };
  papers.lastChild.firstChild.onclick = play;
  play();
}
