// Full screen, a clicker's keys, and a printed page for each step. It follows player.js.

const SLIDE = { width: 1200, height: 660 };
const MOVES = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1,
  End: Infinity, Home: -Infinity };

/** Enlarge or shrink a figure until it just fits. */
function fit(figure, width, height) {
  figure.style.zoom = 1;
  figure.style.zoom = Math.min(width / figure.offsetWidth, height / figure.offsetHeight);
}

const [player] = await players;
const { stepped } = player;

function refit() {
  document.body.classList.toggle("dt-presenting", Boolean(document.fullscreenElement));
  if (document.fullscreenElement) fit(player.root, innerWidth - 32, innerHeight - 24);
  else player.root.style.zoom = "";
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
new ResizeObserver(refit).observe(player.stage.element);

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
  for (stepped.at = 0; stepped.at <= stepped.last; stepped.at++) {
    const [holder, settings] = [element("div"), player.knobs.map(describe).filter(Boolean)];
    const caption = element("div", { className: "dt-note" }, [document.title, ...settings].join(" · "));
    const figure = element("div", { className: "dtviz" }, caption, holder);
    slides.append(element("section", {}, figure));
    new Stage(holder, player.reel.words).show(player.frame());
    fit(figure, SLIDE.width, SLIDE.height);
  }
  stepped.at = now;
});
addEventListener("afterprint", () => document.querySelector(".dt-slides-deck")?.remove());

function describe(knob) {
  if (knob.kind === "toggle") return knob.few[knob.at] ? knob.label : "";
  return `${knob.label} ${knob.shown[knob.at]}`.trim();
}
