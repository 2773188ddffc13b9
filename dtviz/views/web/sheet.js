// One problem: its question, table and figure, the part that is being asked, and the parts so far.

/** A button that, while `warning()` gives words, shows them first and acts on a second press. */
function guarded(text, warning, act, className) {
  const calm = () => (made.replaceChildren(text), made.classList.remove("dt-sure"));
  const press = ({ detail }) => {
    if (warning() && !made.matches(".dt-sure")) return made.replaceChildren(warning()), made.classList.add("dt-sure");
    if (made.matches(".dt-sure") && detail > 1) return; // a double click is one press
    calm();
    act();
  };
  const made = Object.assign(action(text, press, className), { onblur: calm, ariaLive: "polite" });
  return made;
}

class SheetView {
  /** `paper` is the PaperView that it lies in. */
  constructor(paper, sheet) {
    const report = (outcome) => this.announce("dt-attempt", { skill: sheet.topic, outcome });
    const work = new Work(sheet, paper.isSealed, report);
    Object.assign(this, { paper, sheet, work, words: paper.words, isMarked: false });
    work.level = paper.isSealed ? "bare" : work.isLong ? (work.level ?? paper.level) : "prompted";
    [this.figure, this.log] = [block("dt-figure"), element("ol", { className: "dt-log", ariaLabel: this.words.so_far })];
    [this.asking, this.ending, this.tools] = [block("dt-asking"), block("dt-ending"), block("dt-actions")];
    this.solution = Object.assign(markup("dt-solution", sheet.solution.html || " "), { hidden: true });
    const seed = element("span", { className: "dt-note" }, sheet.seed && filledIn(this.words.seed, sheet));
    const name = sheet.title && !paper.isSealed ? [element("b", {}, sheet.title), seed] : []; // a title is a hint
    const heading = block("dt-heading", ...name, this.tools);
    const givens = markup("dt-table-side", sheet.givens_html);
    const [left, right] = [block("dt-left", givens), block("dt-right", this.figure, block("dt-beside", this.asking, this.ending))];
    if (work.isLong && work.isSealed) heading.prepend(block("dt-note", this.words.no_going_back));
    const desk = block("dt-desk", givens && left, right, work.isLong && this.log);
    const question = sheet.question && block("dt-sentence", sheet.question);
    this.element = block(work.isLong ? "dt-problem dt-long" : "dt-problem", heading, question, desk, this.solution);
    this.addZooms(left);
    this.drawTools();
    this.ask(work.next);
  }

  announce(type, detail) {
    this.element.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
  }

  addZooms(within) {
    within.querySelectorAll(".dt-tree").forEach((tree) => addZoom(tree, this.words));
  }

  drawTools() {
    const { work, words, paper } = this;
    const tools = [];
    if (work.isLong && !work.isSealed && !this.isMarked) {
      const onchange = ({ target }) => this.setLevel(target.value);
      const levels = LEVELS.map((level) => new Option(words[level], level, false, level === work.level));
      tools.push(element("label", {}, words.help, element("select", { onchange }, ...levels)));
    }
    if (this.sheet.title && !work.isSealed) {
      const warning = () => work.isLong && work.next && !this.hasPeeked && words.sure_solution;
      const unfold = guarded(words.show_solution, warning, () => {
        this.hasPeeked = true;
        work.conclude("missed");
        unfold.ariaExpanded = !(this.solution.hidden = !this.solution.hidden);
        if (!this.solution.hidden) this.solution.scrollIntoView({ block: "nearest" });
        paper.refresh();
      });
      tools.push(Object.assign(unfold, { ariaExpanded: false }));
    }
    if (paper.host.another) tools.push(guarded(words.another, () => work.isUnderWay && words.sure_another, () => paper.another(work.level)));
    this.tools.replaceChildren(...tools);
  }

  /** What is settled stays settled, so a change of level loses nothing. */
  setLevel(level) {
    this.work.level = level;
    this.work.conclude(this.work.next ? null : "solved");
    this.ask(this.work.next);
  }

  ask(step) {
    this.step = step && new StepView(this, step);
    this.asking.replaceChildren(...(step ? [this.step.element] : []));
    this.refresh();
  }

  goOn() {
    if (!this.work.isLong || !this.work.next) {
      if (this.work.isLong) this.ask(null);
      return this.paper.goOn();
    }
    this.ask(this.work.next);
    this.step.focus();
  }

  /** The button that leads on from a settled part, if anything follows. */
  onward() {
    const { work, words, paper } = this;
    if (work.next) return action(words.next_step, () => this.goOn(), "dt-main");
    if (paper.hasNext(this)) return action(words.next, () => paper.goOn(), "dt-main");
    const harder = work.isLong && paper.host.another && LEVELS[LEVELS.indexOf(work.level) + 1];
    return harder ? action(words[`try_${harder}`], () => paper.another(harder), "dt-main") : null;
  }

  /** The verdict on a part of a paper that has been handed in. */
  markOf(step) {
    const verdict = markAnswer(step.key, this.work.entry(step).typed);
    const answer = filledIn(this.words.answer_is, { answer: printed(this.work.entry(step).taken) });
    if (verdict.status === "unanswered") return { ...verdict, message: `${this.words.left_blank} ${answer}` };
    if (verdict.status === "correct" || (verdict.slip && step.options.length)) return verdict;
    return { ...verdict, message: verdict.slip ? `${verdict.message} ${answer}` : answer };
  }

  handIn() {
    this.work.handIn();
    this.isMarked = true;
    this.drawTools();
    this.ask(this.work.isLong ? null : this.sheet.steps[0]);
  }

  /** Bring the figure, the parts so far and the closing words up to date. */
  refresh() {
    const { work, words, sheet } = this;
    const { parts, next } = work;
    const figure = next ? this.step?.step.figure : (parts.at(-1).final ?? parts.at(-1).figure);
    if (figure !== this.onShow) {
      this.figure.innerHTML = sheet.figures[(this.onShow = figure)] ?? "";
      this.addZooms(this.figure);
    }
    this.log.replaceChildren(...parts.filter((step) => work.isSettled(step)).map((step) => this.logLine(step)));
    this.log.scrollTop = this.isMarked ? 0 : this.log.scrollHeight;
    const counts = { k: parts.indexOf(this.step?.step) + 1, n: parts.length, right: work.rightParts.length };
    if (work.isLong) this.asking.dataset.count = this.step ? filledIn(words.step_of, counts) : "";
    const closing = work.isLong && !next && filledIn(work.isSealed ? words.all_answered : words.finished, counts);
    const reread = !next && work.outcome === "missed" && this.paper.rereading(sheet);
    this.ending.replaceChildren(...[closing && element("b", { role: "status" }, closing), reread].filter(Boolean));
    this.paper.refresh();
  }

  logLine(step) {
    const { typed, missed, taken } = this.work.entry(step);
    const status = this.work.isSealed ? "unanswered" : missed ? "wrong" : "correct";
    const sign = element("b", { role: "img", ariaLabel: this.words[status] }, this.work.isSealed ? "•" : SIGNS[status]);
    const value = this.work.isSealed || this.isMarked ? typed || "–" : printed(taken);
    const why = this.isMarked && missed ? [block("dt-reason", this.markOf(step).message)] : [];
    return element("li", { className: `dt-${status}` }, sign, block("", `${step.ask} `, element("b", {}, value), ...why));
  }
}
