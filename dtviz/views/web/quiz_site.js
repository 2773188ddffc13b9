// Brings a page's answer boxes and guesses to life. It follows player.js and quiz.js.

for (const root of document.querySelectorAll("[data-guess]")) playGuess(root, JSON.parse(root.dataset.guess));

for (const root of document.querySelectorAll(".dt-quiz")) {
  unpack(root.querySelector("script").textContent).then((papers) => {
    const isUnderWay = ({ sheets }) => sheets.some((sheet) => new Work(sheet, false).isUnderWay);
    let at = Math.max(0, papers.findLastIndex(isUnderWay));
    const another = () => playPaper(root, papers[(at = (at + 1) % papers.length)], { another });
    playPaper(root, papers[at], papers.length > 1 ? { another } : {});
  });
}
