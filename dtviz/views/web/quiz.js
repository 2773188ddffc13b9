// The one player of exercises, whole problems, quizzes and exams. It follows the scripts in `PLAYS`.

/**
 * Plays `Paper.to_dict()` in an element. Each problem's outcome is a bubbling `dt-attempt` event.
 * The host may give `another()`, which plays a fresh problem, and `link(anchor, reread)`.
 */
function playPaper(root, paper, host = {}) {
  return new PaperView(root, paper, host);
}

class PaperView {
  constructor(root, paper, host) {
    const { words, sheets } = paper;
    const hadFocus = root.contains(document.activeElement);
    Object.assign(this, { root, host, words, sheets, isSealed: paper.marks_at_end, views: [], pages: [], at: 0 });
    this.level = root.dataset.level ?? (host.another ? "worked" : "prompted");
    this.result = Object.assign(block("dt-result"), { role: "status", tabIndex: -1 });
    this.views = sheets.map((sheet) => new SheetView(this, sheet));
    this.pages = sheets.map((_, k) => action(k + 1, () => this.turnTo(k), "dt-page"));
    const warning = () => (this.views.every((view) => this.isAnswered(view)) ? words.sure_hand_in : words.sure_blanks);
    this.handInKey = this.isSealed && sheets.length > 0 && guarded(words.hand_in, warning, () => this.handIn(), "dt-main");
    const pager = block("dt-actions", ...(sheets.length > 1 ? this.pages : []), this.handInKey);
    const heading = (paper.title || pager.firstChild) && block("dt-heading", element("b", {}, paper.title), pager);
    const parts = [heading, paper.note && block("dt-form", paper.note), this.result, ...this.views.map((view) => view.element)];
    this.element = block("dt-exercise dt-play", ...parts);
    root.replaceChildren(this.element);
    new ResizeObserver(() => this.refresh()).observe(this.element);
    this.turnTo(0);
    if (hadFocus) this.views[0]?.step?.focus();
  }

  another(level) {
    this.root.dataset.level = level;
    this.host.another();
  }

  isAnswered({ work }) {
    return !work.next || (this.isSealed && !work.isLong && spelling(work.entry(work.next).typed) !== "");
  }

  hasNext({ sheet }) {
    return sheet !== this.sheets.at(-1);
  }

  turnTo(at) {
    this.at = at;
    this.views.forEach((view, k) => (view.element.hidden = k !== at));
    this.refresh();
  }

  goOn() {
    if (this.at === this.views.length - 1) return this.refresh(), this.handInKey?.focus?.(IN_PLACE);
    this.turnTo(this.at + 1);
    this.pages[this.at].focus();
    this.views[this.at].step?.focus();
  }

  refresh() {
    this.pages.forEach((page, k) => {
      const { outcome } = this.views[k].work;
      const status = outcome ? { solved: "correct", missed: "wrong" }[outcome] : this.isAnswered(this.views[k]) ? "unanswered" : "";
      const label = [filledIn(this.words.question, { k: k + 1 }), this.words[status]].filter(Boolean).join(" · ");
      Object.assign(page, { ariaCurrent: k === this.at, ariaLabel: label }).dataset.status = status;
    });
    const isOver = this.pages.length > 1 && !this.handInKey && this.views.every(({ work }) => !work.next);
    if (isOver && !this.result.firstChild) {
      const right = this.views.filter(({ work }) => work.outcome === "solved").length;
      this.result.append(element("b", {}, filledIn(this.words.tally, { right, n: this.views.length })));
    }
    requestAnimationFrame(() => markScrollers(this.element));
  }

  /** A mark for each part, and the sections to reread for the problems that lost any. */
  handIn() {
    this.isSealed = false;
    this.handInKey.remove();
    this.views.forEach((view) => view.handIn());
    const total = (parts) => this.views.reduce((sum, { work }) => sum + work[parts].length, 0);
    const mark = filledIn(this.words.mark, { right: total("rightParts"), n: total("parts") });
    const missed = this.views.filter(({ work }) => work.outcome === "missed").map(({ sheet }) => sheet);
    const sections = new Map(missed.filter(({ reread }) => reread).map((sheet) => [sheet.reread.text, sheet]));
    const links = [...sections.keys()].sort().map((text) => element("li", {}, this.rereading(sections.get(text))));
    this.result.replaceChildren(element("b", {}, mark), ...(links.length ? [element("ul", {}, ...links)] : []));
    this.turnTo(0);
    this.result.focus();
  }

  rereading({ reread }) {
    if (!reread) return null;
    const link = element("a", { href: `${reread.lesson}.html#${reread.anchor}` }, reread.text);
    this.host.link?.(link, reread);
    return link;
  }
}
