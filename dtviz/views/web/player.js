// Plays the frames that widgets/recording.py stored in a page.

const prefersDark = matchMedia("screen and (prefers-color-scheme: dark)");
const followTheme = () => (document.documentElement.dataset.theme = prefersDark.matches ? "dark" : "light");
prefersDark.addEventListener("change", followTheme);
followTheme();

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** One control. It moves among its stored values: `at` counts along `few`. */
class Knob {
  constructor(control, words, onMove) {
    Object.assign(this, control, { onMove, at: control.few.indexOf(control.start) });
    this.last = this.few.length - 1;
    this.shown = this.few.map((index) => this.texts[index]);
    const make = { steps: this.slider, slider: this.slider, choice: this.keys, menu: this.menu, toggle: this.box };
    this.element = make[this.kind].call(this, words);
    this.show();
  }

  get() {
    return this.at;
  }

  set(at) {
    this.at = Math.max(0, Math.min(this.last, at));
    this.show();
    this.onMove();
  }

  slider(words) {
    const input = element("input", { type: "range", min: 0, max: this.last, disabled: !this.last });
    input.addEventListener("input", () => this.set(+input.value));
    input.ariaLabel = this.label || words.step;
    const readout = element("output");
    const ems = (text) => [...text].reduce((sum, c) => sum + (c > "\u2e80" ? 1 : 0.56), 0);
    readout.style.width = `${Math.max(...this.shown.map(ems))}em`;
    this.show = () => {
      input.value = this.at;
      readout.textContent = input.ariaValueText = this.shown[this.at];
    };
    const lead = element("span", {}, this.label);
    if (this.kind === "steps") addStepButtons(lead, words, this);
    return element("div", {}, lead, input, readout);
  }

  keys() {
    const keys = this.shown.map((text, at) => element("button", { onclick: () => this.set(at) }, text));
    this.show = () => keys.forEach((key, at) => (key.ariaPressed = at === this.at));
    return element("div", { className: "dt-keys" }, this.label, ...keys);
  }

  menu() {
    const menu = element("select", { disabled: !this.last }, ...this.shown.map((text) => new Option(text)));
    menu.addEventListener("change", () => this.set(menu.selectedIndex));
    this.show = () => (menu.selectedIndex = this.at);
    return element("label", {}, this.label, menu);
  }

  box() {
    const box = element("input", { type: "checkbox", disabled: !this.last });
    box.addEventListener("change", () => this.set(+box.checked));
    this.show = () => (box.checked = this.few[this.at] === 1);
    return element("label", {}, box, this.label);
  }
}

class Player {
  constructor(root, reel) {
    Object.assign(this, { root, reel });
    this.knobs = reel.controls.map((control) => new Knob(control, reel.words, () => this.draw()));
    const holder = element("div");
    const controls = element("div", { className: "dt-player" }, ...this.knobs.map((knob) => knob.element));
    root.replaceChildren(controls, holder);
    const clickable = Object.keys(reel.closeUps).length > 0;
    const drag = (name, distances) => {
      const knob = this.knobs.find((knob) => knob.name === name);
      const at = nearest(knob.few.map((index) => distances[index]));
      if (at !== knob.at) knob.set(at);
    };
    this.stage = new Stage(holder, reel.words, clickable ? (node) => this.draw(node) : null, drag);
    this.stepped = ["steps", "slider", "choice", "menu", "toggle"]
      .map((kind) => this.knobs.find((knob) => knob.kind === kind))
      .find(Boolean);
    root.addEventListener("keydown", (event) => {
      if (!sideways(event) || event.target.matches("input, select")) return;
      event.preventDefault();
      this.stepped?.set(this.stepped.get() + sideways(event));
    });
    this.draw();
  }

  /** The frame at the controls' position or, with `node`, what clicking that node shows there. */
  frame(node = null) {
    const key = (knobs) => knobs.map((knob) => knob.few[knob.at]).join();
    const plain = this.reel.frames[key(this.knobs)];
    const closer = this.reel.closeUps[`${key(this.knobs.filter(({ kind }) => kind !== "steps"))}#${node}`];
    const stored = closer ?? plain;
    const markup = (name) => this.reel.panels[stored[name]].map((piece) => this.reel.pieces[piece]).join("");
    const states = stored.main === plain.main ? plain.states : stored.states;
    return { ...Object.fromEntries(PANELS.map((name) => [name, markup(name)])), states };
  }

  draw(node = null) {
    this.stage.show(this.frame(node), node);
  }
}

const players = Promise.all(
  [...document.querySelectorAll(".dt-recording")].map(
    async (root) => new Player(root, await unpack(root.querySelector("script").textContent)),
  ),
);
