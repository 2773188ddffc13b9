// The part of a problem that is being asked: its question, the answer box or the options, and the verdict.

const block = (className, ...children) => element("div", { className }, ...children.filter(Boolean));
const markup = (className, innerHTML) => innerHTML && element("div", { className, innerHTML });
const action = (text, onclick, className = "") => element("button", { type: "button", className, onclick }, text);
const filledIn = (template, values) => template.replace(/{(\w+)}/g, (_, name) => values[name]);
const printed = (value) => (typeof value === "string" ? value : String(+value.toFixed(3)).replace("-", "−"));

/** A question's options, as buttons with their letters. */
function optionButtons(step, onPick) {
  return step.options.map((option, k) => {
    const letter = String.fromCharCode(65 + k);
    const isLettered = step.key.choices[letter.toLowerCase()] === option && spelling(option) !== letter.toLowerCase();
    const made = action(element("span", {}, option), () => onPick(option), "dt-option");
    if (isLettered) made.prepend(element("b", {}, letter));
    return Object.assign(made, { value: option });
  });
}

class StepView {
  /** `view` is the SheetView that it lies in. */
  constructor(view, step) {
    const { work, words } = view;
    Object.assign(this, { view, step, work, words, entry: work.entry(step) });
    this.isConcept = step.options.length > 0 && !work.isLong && !work.sheet.givens_html;
    const onsubmit = (event) => (event.preventDefault(), this.submit());
    const oninput = () => this.change(this.input.value);
    this.input = element("input", { value: this.entry.typed, placeholder: words.answer, oninput });
    Object.assign(this.input, { ariaLabel: step.ask, autocomplete: "off", autocapitalize: "off", spellcheck: false });
    // In JupyterLab, Enter does not submit a form by itself. While Chinese is being typed, it only picks a word.
    this.input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && onsubmit(event));
    this.options = optionButtons(step, (option) => (this.change(option), work.isSealed || this.submit()));
    const choices = this.options.map((option) => block("", option));
    this.answers = block(this.isConcept ? "dt-options dt-listed" : "dt-options", ...choices);
    Object.assign(this.answers, { role: "group", ariaLabel: step.ask, tabIndex: -1 });
    [this.aid, this.keys, this.verdict] = [block("dt-aid"), block("dt-actions"), element("div", { role: "status" })];
    const ask = block(work.isLong || this.isConcept ? "dt-ask" : "dt-form", step.ask);
    const reply = block("dt-reply", step.options.length ? this.answers : this.input, this.keys);
    this.element = element("form", { className: "dt-step", onsubmit }, ask, reply, this.verdict, this.aid);
    // The second half of a double click would land on whatever the first half put there.
    this.element.addEventListener("click", (event) => event.detail > 1 && (event.preventDefault(), event.stopPropagation()), true);
    this.draw();
    if (work.isSettled(step)) this.say(view.markOf(step));
  }

  focus() {
    const first = this.work.isSettled(this.step) ? this.keys.firstChild : this.options.length ? this.answers : this.input;
    first?.focus(IN_PLACE);
  }

  /** A verdict is about one answer, so it goes when that changes. */
  change(typed) {
    this.work.type(this.step, typed);
    this.say(null);
    this.options.forEach((option) => (option.ariaPressed = option.value === typed));
  }

  submit() {
    const { work, step, view } = this;
    if (this.input.readOnly) return;
    const verdict = markAnswer(step.key, this.entry.typed);
    if (work.isSealed) {
      if (verdict.status === "unreadable" || (verdict.status === "unanswered" && work.isLong)) return this.say(verdict);
      if (work.isLong) work.close(step);
      return view.goOn();
    }
    const isNew = !work.isSettled(step);
    if (isNew) work.check(step);
    this.say(verdict);
    if (isNew && work.isSettled(step)) this.settled();
    else view.paper.refresh();
  }

  giveUp() {
    this.work.giveUp(this.step);
    if (this.work.isSealed) return this.view.goOn();
    this.say({ status: "shown", message: filledIn(this.words.answer_is, { answer: printed(this.entry.taken) }) });
    this.settled();
  }

  settled() {
    this.draw();
    this.view.refresh();
    this.view.announce("dt-settled");
    if (this.work.isLong || this.options.length) this.focus();
  }

  say(verdict) {
    const { work, words } = this;
    const needsNoHint = work.level === "bare" ? !this.view.isMarked : this.aid.querySelector(".dt-hint");
    if (verdict?.status === "wrong" && !verdict.slip && needsNoHint) verdict = { ...verdict, message: words.not_yet };
    const chosen = this.options.find((option) => option.value === this.entry.typed);
    if (chosen && ["correct", "wrong"].includes(verdict?.status)) chosen.dataset.status = verdict.status;
    if (chosen && this.isConcept) chosen.after(this.verdict);
    showVerdict(this.verdict, verdict);
  }

  draw() {
    const { work, step, words, view } = this;
    const isOver = work.isSettled(step);
    const isWorked = work.isLong && work.level === "worked";
    const hint = step.hint && block("dt-hint", step.hint);
    const showHint = ({ target }) => (this.aid.replaceChildren(hint), target.remove(), this.focus());
    const keys = [];
    if (isOver) keys.push(view.onward());
    if (work.isSealed) keys.push(element("button", { className: "dt-main" }, work.isLong ? words.next_step : view.paper.hasNext(view) ? words.next : words.save));
    else if (!this.options.length && !(isOver && (work.isLong || view.isMarked)))
      keys.unshift(element("button", { className: "dt-main" }, words.check));
    if (!isOver && hint && !isWorked && work.level !== "bare") keys.push(action(words.hint, showHint));
    if (!isOver && work.isLong) keys.push(action(work.isSealed ? words.leave_blank : words.show_me, () => this.giveUp()));
    this.keys.replaceChildren(...keys.filter(Boolean));
    const aids = isOver ? [markup("dt-working", step.working)] : isWorked ? [markup("dt-working", step.gapped), hint] : [];
    this.aid.replaceChildren(...aids.filter(Boolean));
    this.aid.ariaLive = "polite";
    const isFixed = isOver && (work.isLong || this.isConcept || view.isMarked);
    this.input.readOnly = isFixed;
    if (isFixed && work.isLong) this.input.value = this.entry.missed ? printed(this.entry.taken) : this.entry.typed;
    for (const option of this.options) {
      option.ariaPressed = option.value === this.entry.typed;
      if (isFixed) this.fix(option);
    }
  }

  /** An option of a settled part says whether it is right and, in a concept question, why. */
  fix(option) {
    const { status, message } = markAnswer(this.step.key, option.value);
    Object.assign(option, { ariaDisabled: true, onclick: null });
    if (status === "correct" || this.isConcept) option.dataset.status = status;
    if (this.isConcept && option.value !== this.entry.typed) option.after(block("dt-reason", message));
  }
}
