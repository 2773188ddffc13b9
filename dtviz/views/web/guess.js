// Predict first: a question above something that stays covered until a guess is made. It follows step.js.

/** `guess` is `Guess.to_dict()`. The stylesheet lifts the cover once the question is `dt-told`. */
function playGuess(root, { step, words }) {
  const hands = new Map(step.options.map((option) => [option, 0]));
  const verdicts = new Map(step.options.map((option) => [option, markAnswer(step.key, option)]));
  const answer = filledIn(words.answer_is, { answer: step.key.accepted[0].replace(/[.。]$/, "") });
  const told = (option) => {
    const { status, message } = verdicts.get(option) ?? { status: "shown", message: step.key.messages.correct };
    const said = { correct: [words.well_guessed, message], wrong: [message, answer], shown: [answer, message] };
    return { status, message: said[status].join(" ") };
  };
  const tell = (chosen) => {
    const isFirst = !made.matches(".dt-told");
    made.classList.add("dt-told");
    showVerdict(verdict, told(chosen));
    for (const option of options) {
      const { status } = verdicts.get(option.value);
      option.ariaPressed = option.value === chosen;
      if (option.value === chosen || status === "correct") option.dataset.status = status;
    }
    if (isFirst && !chosen) options.find((option) => option.dataset.status).focus(IN_PLACE);
    counters.forEach((counter) => (counter.readOnly = true));
  };
  const tally = () => {
    options.forEach((option, k) => hands.set(option.value, Math.max(0, counters[k].valueAsNumber || 0)));
    const all = [...hands.values()].reduce((sum, n) => sum + n);
    options.forEach((option) => option.style.setProperty("--dt-share", `${(100 * hands.get(option.value)) / (all || 1)}%`));
  };
  const pick = (option) => {
    if (made.matches(".dt-told, :not(.dt-counting)")) return tell(option);
    counters[step.options.indexOf(option)].value = hands.get(option) + 1;
    tally();
  };
  const count = () => {
    const isCounting = made.classList.toggle("dt-counting");
    [poll.ariaPressed, skip.textContent] = [isCounting, isCounting ? words.reveal : words.skip];
    note.textContent = isCounting ? words.count_hands : words.guess_first;
  };
  const options = optionButtons(step, pick);
  const counters = step.options.map((option) =>
    element("input", { type: "number", min: 0, placeholder: 0, ariaLabel: filledIn(words.hands_for, { option }), oninput: tally }),
  );
  const [skip, poll] = [action(words.skip, () => tell(null)), action(words.hands, count)];
  const [note, verdict] = [block("dt-note", words.guess_first), element("div", { role: "status" })];
  // Every verdict lies unseen in the same place, which is therefore as tall as the tallest from the start.
  const unseen = [...step.options, null].map((option) => block("dt-unseen", showVerdict(block(""), told(option))));
  const choices = block("dt-options", ...options.map((option, k) => block("", option, counters[k])));
  const made = block(
    "dt-guess",
    block("dt-ask", element("b", { className: "dt-accent" }, words.predict), " ", step.ask),
    Object.assign(choices, { role: "group", ariaLabel: step.ask }),
    block("dt-outcome", block("dt-actions", skip, Object.assign(poll, { ariaPressed: false }), note), verdict, ...unseen),
  );
  root.replaceChildren(made);
}
