// Marks an answer by the key that is stored beside its problem, as exercises/marking.py does.

const DECIMAL = String.raw`(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?`;
const NUMBER = new RegExp(String.raw`^([+-]?)\s*(${DECIMAL})\s*(?:(%)|/\s*(${DECIMAL}))?\s*(?:bits?|比特)?$`);
const PLAIN = { "−": "-", "–": "-", "。": ".", "÷": "/" };

function spelling(words) {
  const narrow = (wide) => PLAIN[wide] ?? String.fromCharCode(wide.charCodeAt(0) - 0xfee0);
  const plain = words.replace(/[\uff01-\uff5e−–。÷]/g, narrow).toLowerCase().replace(/\s+/g, " ");
  return plain.replace(/^["'“”‘’「」 ]+/, "").match(/^.*[^"'“”‘’「」 .…]/)?.[0] ?? "";
}

function readAnswer(key, typed) {
  if (Object.keys(key.choices).length) return Object.hasOwn(key.choices, typed) ? key.choices[typed] : null;
  const [, sign, top, percent, bottom] = NUMBER.exec(typed.slice(0, 101))?.map((part) => part?.replace(",", ".")) ?? [];
  const value = Number(sign + top) / (percent ? 100 : Number(bottom ?? 1));
  return Number.isFinite(value) && typed.length <= 100 ? value : null;
}

/** The status and the message for an answer. */
function markAnswer(key, answer) {
  const typed = spelling(answer);
  const given = readAnswer(key, typed);
  const agrees = (value) => (typeof value === "string" ? value === given : Math.abs(value - given) <= key.tolerance);
  let status = "wrong";
  if (!typed) status = "unanswered";
  else if (given === null) status = "unreadable";
  else if (key.accepted.some(agrees)) status = "correct";
  const slip = status === "wrong" && key.slips.find(({ value }) => agrees(value));
  return [status, slip ? slip.message : key.messages[status]];
}

for (const quiz of document.querySelectorAll(".dt-quiz")) {
  const problems = [...quiz.querySelectorAll("[data-key]")];
  const [form, verdict] = [quiz.querySelector("form"), quiz.lastElementChild];
  let at = 0;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [status, message] = markAnswer(JSON.parse(problems[at].dataset.key), form.elements[0].value);
    verdict.firstChild.textContent = JSON.parse(verdict.dataset.signs)[status];
    verdict.lastChild.textContent = message;
    Object.assign(verdict, { className: `dt-verdict dt-${status}`, hidden: false });
  });
  form.lastElementChild.addEventListener("click", () => {
    at = (at + 1) % problems.length;
    problems.forEach((problem, k) => (problem.hidden = k !== at));
    verdict.hidden = true;
    form.reset();
  });
}
