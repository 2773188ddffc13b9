// Back, forward and play, for a stepper's slider.

const PLAY_MILLISECONDS = 1600;

/** `step` has get(), set(k) and last. Returns the function that stops it. */
function addStepButtons(root, words, step) {
  let timer, played;
  const pause = () => {
    clearInterval(timer);
    timer = null;
    removeEventListener("keydown", takeOver, true);
    play.textContent = play.title = play.ariaLabel = words.play;
  };
  const takeOver = ({ key }) => /^(Page|Arrow|Home|End)/.test(key) && pause();
  const move = (by) => step.set(Math.max(0, Math.min(step.last, step.get() + by)));
  const playTo = (k) => {
    step.set((played = k));
    if (k === step.last) pause();
  };
  // A step that the learner took meanwhile, with the slider, ends the playing.
  const advance = () => (step.get() === played ? playTo(played + 1) : pause());
  const play = button(words.play, words.play, () => {
    if (timer) return pause();
    play.textContent = play.title = play.ariaLabel = words.pause;
    addEventListener("keydown", takeOver, true);
    timer = setInterval(advance, PLAY_MILLISECONDS);
    playTo((step.get() + 1) % (step.last + 1));
  });
  const back = button("‹", words.back, () => (pause(), move(-1)));
  const forward = button("›", words.forward, () => (pause(), move(1)));
  root.classList.add("dt-buttons");
  root.append(back, forward, play);
  return pause;
}
