// Marks an answer by the key that is stored beside its problem, as exercises/marking.py does.

const DECIMAL = String.raw`(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?`;
const LEAD = String.raw`(?:(?:[^\d().=≈≤~<>]\d?|\([^()]*\))*(?:<=|[=≈≤~]|约)\s*)?`;
const NUMBER = new RegExp(String.raw`^${LEAD}([+-]?)\s*(${DECIMAL})\s*(?:(%)|/\s*(${DECIMAL}))?\s*(?:bits?|比特)?$`);
const PLAIN = { "−": "-", "–": "-", "。": ".", "÷": "/", "≦": "≤", "⩽": "≤", "≃": "≈", "≒": "≈" };
const SIGNS = { correct: "✓", wrong: "✗", unreadable: "?", unanswered: "…", shown: "→" };

function spelling(words) {
  const narrow = (wide) => PLAIN[wide] ?? String.fromCharCode(wide.charCodeAt(0) - 0xfee0);
  const plain = words.replace(/[\uff01-\uff5e−–。÷≦⩽≃≒]/g, narrow).toLowerCase().replace(/\s+/g, " ");
  return plain.replace(/^["'“”‘’「」 ]+/, "").match(/^.*[^"'“”‘’「」 .…]/)?.[0] ?? "";
}

function readAnswer(key, answer) {
  const typed = spelling(answer);
  if (Object.values(key.choices).includes(answer)) return answer;
  if (Object.keys(key.choices).length) return Object.hasOwn(key.choices, typed) ? key.choices[typed] : null;
  const [, sign, top, percent, bottom] = NUMBER.exec(typed.slice(0, 101))?.map((part) => part?.replace(",", ".")) ?? [];
  const value = Number(sign + top) / (percent ? 100 : Number(bottom ?? 1));
  return Number.isFinite(value) && typed.length <= 100 ? value : null;
}

/** A verdict: its `status` and `message`, the `slip` that it names, and the accepted value `taken`. */
function markAnswer(key, answer) {
  const given = readAnswer(key, answer);
  const agrees = (value) => (typeof value === "string" ? value === given : Math.abs(value - given) <= key.tolerance);
  const verdict = (status, more) => ({ status, message: key.messages[status], ...more });
  if (given === null) return verdict(spelling(answer) ? "unreadable" : "unanswered");
  if (key.accepted.some(agrees)) return verdict("correct", { taken: key.accepted.find(agrees) });
  const slip = key.slips.find(({ value }) => agrees(value));
  return verdict("wrong", slip && { slip: slip.id, message: slip.message });
}

/** Fills an element with a verdict or, given none, empties it. */
function showVerdict(place, verdict) {
  place.className = verdict ? `dt-verdict dt-${verdict.status}` : "";
  const sign = verdict && element("b", { ariaHidden: true }, SIGNS[verdict.status]);
  place.replaceChildren(...(verdict ? [sign, element("div", {}, verdict.message)] : []));
  return place;
}
