// A student's way through one worksheet: what was answered, and so which part comes next.

const LEVELS = ["worked", "prompted", "bare"];

class Work {
  /** `report` hears "solved" or "missed" once, as soon as that is certain. */
  constructor(sheet, isSealed, report) {
    Object.assign(this, { sheet, isSealed, report, isLong: sheet.steps.length > 1 });
    this.name = ["dtviz work", isSealed, sheet.topic, sheet.seed, sheet.steps.length, sheet.steps[0].ask, sheet.givens_text].join(" ");
    // By the step's place: what is `typed`, whether it was `missed`, and the value `taken` once settled.
    Object.assign(this, { entries: {}, outcome: null, level: null }, this.stored());
  }

  entry(step) {
    return (this.entries[this.sheet.steps.indexOf(step)] ??= { typed: "" });
  }

  isSettled(step) {
    return "taken" in this.entry(step);
  }

  /** The parts that the choices so far lead to, less those that this level leaves out. */
  get parts() {
    const taken = {};
    const path = this.sheet.steps.filter((step) => {
      if (Object.entries(step.when).some(([id, value]) => taken[id] !== value)) return false;
      taken[step.id] = this.entry(step).taken ?? step.key.accepted[0];
      return true;
    });
    const reached = path.findLastIndex((step) => this.isSettled(step));
    return path.filter((step, k) => this.isSettled(step) || (k > reached && !(this.level === "bare" && step.is_aid)));
  }

  get next() {
    return this.parts.find((step) => !this.isSettled(step));
  }

  get isUnderWay() {
    return Boolean(this.next) && this.parts.some((step) => this.isSettled(step));
  }

  get rightParts() {
    return this.parts.filter((step) => this.isSettled(step) && !this.entry(step).missed);
  }

  type(step, typed) {
    this.entry(step).typed = typed;
    this.store();
  }

  /** Mark what is typed. A wrong answer leaves the part open for another try. */
  check(step) {
    const verdict = markAnswer(step.key, this.entry(step).typed);
    if (verdict.status === "correct") this.settle(step, verdict.taken);
    if (verdict.status === "wrong") this.miss(step);
    return verdict;
  }

  /** Settle a part whatever is typed, and go on with the right value. */
  close(step) {
    if (this.check(step).status !== "correct") this.giveUp(step);
  }

  giveUp(step) {
    this.miss(step);
    this.settle(step, step.key.accepted[0]);
  }

  miss(step) {
    this.entry(step).missed = true;
    this.conclude("missed");
  }

  settle(step, taken) {
    this.entry(step).taken = taken;
    this.conclude(this.next ? null : "solved");
  }

  handIn() {
    while (this.next) this.close(this.next);
    this.isSealed = false;
    this.conclude(this.rightParts.length === this.parts.length ? "solved" : "missed");
  }

  conclude(outcome) {
    if (outcome && !this.outcome && !this.isSealed) this.report((this.outcome = outcome));
    this.store();
  }

  /** Unfinished work outlasts a reload, or a cell that is run again, for as long as the tab is open. */
  store() {
    const { entries, outcome, level } = this;
    try {
      if (this.isSealed || (this.isLong && this.next)) sessionStorage.setItem(this.name, JSON.stringify({ entries, outcome, level }));
      else sessionStorage.removeItem(this.name);
    } catch {} // without storage, the work lasts as long as the page
  }

  stored() {
    try {
      return JSON.parse(sessionStorage.getItem(this.name));
    } catch {
      return null;
    }
  }
}
