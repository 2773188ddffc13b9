// Full screen, a clicker's keys, and a printed page for each step. It follows player.js.

const SLIDE = { width: 1280, height: 720 };
const MARGIN = 10;
const NARROWEST = 880;
const HEIGHTS = { usual: 594, most: 720 - 2 * MARGIN }; // at most, 12 px become 18 on 1080 lines
const MOVES = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1,
  End: Infinity, Home: -Infinity };

const isCramped = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;

/** The height to lay a figure out in. A tree that is cramped gets more, and so is enlarged less. */
function heightFor(figure) {
  layOut(figure, { width: (HEIGHTS.usual * 16) / 9, height: HEIGHTS.usual + 2 * MARGIN }, HEIGHTS.usual);
  const trees = [...figure.querySelectorAll(".dt-viewport")];
  const isTooLarge = (box) => rowsOf(box.firstElementChild).narrowest > box.clientWidth || box.scrollHeight > box.clientHeight;
  if (figure.querySelector(".dt-paged") || trees.some(isTooLarge)) return HEIGHTS.most;
  return trees.length ? HEIGHTS.usual : Math.min(HEIGHTS.usual, figure.offsetHeight + 44); // two more lines
}

/** Fill a screen with a figure. No step changes its size. */
function layOut(figure, screen, height) {
  const zoom = Math.min(screen.width / NARROWEST, screen.height / (height + 2 * MARGIN));
  figure.style.cssText = `zoom:${zoom};width:${screen.width / zoom - 4 * MARGIN}px;max-width:none;--dt-screen:${height}px`;
}

const [player] = await players;
const { stepped } = player;

let presentedHeight;

function refit() {
  const isFull = document.body.classList.toggle("dt-presenting", Boolean(document.fullscreenElement));
  if (!isFull) return player.root.removeAttribute("style");
  layOut(player.root, { width: innerWidth, height: innerHeight }, (presentedHeight ??= heightFor(player.root)));
}

function present() {
  document.activeElement.blur();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

document.getElementById("present").addEventListener("click", present);
document.getElementById("print").addEventListener("click", () => print());
document.addEventListener("fullscreenchange", refit);
addEventListener("resize", refit);

document.addEventListener("keydown", (event) => {
  const ownKey = event.key === " " ? "button, input, select, [data-node]" : "input, select";
  const forAControl = !event.key.startsWith("Page") && event.target.matches(ownKey);
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || forAControl) return;
  if (event.key === "f") present();
  if (event.key in MOVES) {
    event.preventDefault();
    stepped.set(stepped.get() + MOVES[event.key]);
  }
});

addEventListener("beforeprint", () => {
  const slides = element("div", { className: "dt-slides-deck" });
  document.querySelector(".dt-slides-deck")?.remove();
  document.body.append(slides);
  const now = stepped.at;
  const tab = [...player.root.querySelectorAll(".dt-tab")].findIndex((key) => key.ariaPressed === "true");
  let height;
  for (stepped.at = 0; stepped.at <= stepped.last; stepped.at++) {
    const [holder, settings] = [element("div"), player.knobs.map(describe).filter(Boolean)];
    const caption = element("div", { className: "dt-note" }, [document.title, ...settings].join(" · "));
    const figure = element("div", { className: "dtviz" }, caption, holder);
    slides.append(element("section", {}, figure));
    new Stage(holder, player.reel.words).show(player.frame());
    figure.querySelectorAll(".dt-tab")[tab]?.click();
    layOut(figure, SLIDE, (height ??= heightFor(figure)));
    figure.classList.add("dt-slide");
    figure.querySelectorAll('.dt-sheet, [data-panel="side"], [data-panel="main"]').forEach(shortenTables);
    figure.querySelectorAll(".dt-tree").forEach((tree) => follow(tree));
  }
  for (const box of [...slides.lastChild.querySelectorAll(".dt-viewport")].filter(isCramped)) {
    const whole = box.firstElementChild.cloneNode(true);
    whole.removeAttribute("style");
    slides.append(element("section", {}, whole));
  }
  stepped.at = now;
});
addEventListener("afterprint", () => document.querySelector(".dt-slides-deck")?.remove());

/** Paper cannot scroll, so the last rows of a box's tables give way to a count of them. */
function shortenTables(box) {
  const words = document.getElementById("print").dataset.more;
  for (const table of [...box.querySelectorAll(".dt-table")].filter((one) => one.offsetHeight).reverse()) {
    const [rows, next] = [table.tBodies[0].rows, table.parentNode.nextElementSibling];
    const counted = next?.textContent.replace(/[\d,]+/, "{n}") === words;
    const note = counted ? next : element("div", { className: "dt-note" });
    let more = counted ? Number(next.textContent.replace(/\D/g, "")) : 0;
    while (box.scrollHeight > box.clientHeight && rows.length) {
      rows[rows.length - 1].remove();
      note.textContent = words.replace("{n}", ++more);
      table.parentNode.after(note);
    }
  }
}

function describe(knob) {
  if (knob.kind === "toggle") return knob.few[knob.at] ? knob.label : "";
  return `${knob.label} ${knob.shown[knob.at]}`.trim();
}
