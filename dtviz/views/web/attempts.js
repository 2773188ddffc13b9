// A record's lines, as classroom/record.py reads them, and the schedule of study/schedule.py.

const RECORD_NAME = "dtviz-record";
const DAY = 86_400_000;

/** An attempt, or null for a line that is damaged or of another version. */
function readAttempt(line) {
  try {
    const { version, time, skill, outcome } = JSON.parse(line);
    const isTime = time.startsWith("2") && new Date(time).toISOString() === time;
    const isSound = version === 1 && isTime && typeof skill === "string" && ["solved", "missed"].includes(outcome);
    return isSound ? { version, time, skill, outcome } : null;
  } catch {
    return null;
  }
}

const recordLines = (attempts) => attempts.map((attempt) => `${JSON.stringify(attempt)}\n`).join("");

/** The attempts that can be read, each once and the oldest first, and whether those were all. */
function readRecord(text) {
  const read = text.split("\n").filter((line) => line.trim()).map(readAttempt);
  const lines = new Set(read.filter(Boolean).map((attempt) => JSON.stringify(attempt)));
  return { attempts: [...lines].sort().map((line) => JSON.parse(line)), isSound: read.every(Boolean) };
}

/** Days are counted by the student's own calendar. */
const dayOf = (moment) => Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate()) / DAY;
const writtenDay = (day) => new Date(day * DAY).toISOString().slice(0, 10);

function dueDays(attempts, gaps) {
  const [due, successes] = [new Map(), new Map()];
  for (const { time, skill, outcome } of attempts) {
    const day = dayOf(new Date(time));
    if (outcome === "missed" || due.get(skill) <= day) {
      successes.set(skill, outcome === "missed" ? 0 : successes.get(skill) + 1);
      due.set(skill, day + (gaps[successes.get(skill)] ?? Infinity));
    }
  }
  return new Map([...due].filter(([, day]) => day < Infinity));
}

/** The skills that are `due` today, in the order to ask them; and the `next` day with any, or Infinity. */
function schedule(attempts, { skills, gaps }, today = dayOf(new Date())) {
  const isAsked = ([name]) => Object.hasOwn(skills, name) && skills[name].kind !== "function";
  const days = [...dueDays(attempts, gaps)].filter(isAsked).sort(([a, x], [b, y]) => x - y || (a < b ? -1 : 1));
  const waiting = days.filter(([, day]) => day <= today).map(([name]) => name);
  const turn = (name) => waiting.filter((other) => skills[other].lesson === skills[name].lesson).indexOf(name);
  return { due: [...waiting].sort((a, b) => turn(a) - turn(b)), next: days[0]?.[1] ?? Infinity };
}

/** A message with its {blanks} filled in. */
const worded = (message, values) => message.replace(/\{(\w+)\}/g, (_, name) => values[name]);
