// The graph of the win chances, in a game that was reviewed. The page draws it; this makes it live.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: the viewer uses it
const Graph = (() => {
  const ROWS_OF_ONE_SEAT = 3; // with all seats there is one row of marks, which leaves the curves clear
  const graph = () => document.getElementById("graph"); // `arena watch` replaces it when the review is ready
  const isOf = (seat, node) => seat === "" || node.dataset.seat === seat;

  /** In the middle of a turn, the chances are those from before it. */
  function draw({ turn, endsTurn }, share) {
    if (graph().hidden) return;
    const chances = (document.getElementById(`review-${endsTurn ? turn : turn - 1}`) ?? graph()).dataset.win.split(" ");
    document.querySelectorAll(".chance").forEach((node, seat) => {
      node.textContent = chances[seat];
    });
    graph().querySelector("i").style.left = `${100 * share}%`;
  }

  /** The marks come largest first. One for which no room is left keeps only its bar. */
  function follow(seat) {
    for (const line of graph().querySelectorAll("svg [data-seat]")) line.classList.toggle("faint", !isOf(seat, line));
    const rows = Array.from({ length: seat === "" ? 1 : ROWS_OF_ONE_SEAT }, () => []);
    for (const mark of graph().querySelectorAll(".mark")) {
      mark.hidden = false;
      const box = mark.getBoundingClientRect();
      const isClear = (other) => other.right < box.left || box.right < other.left;
      const row = isOf(seat, mark) ? rows.findIndex((taken) => taken.every(isClear)) : -1;
      rows[row]?.push(box);
      mark.style.setProperty("--row", row);
      mark.hidden = row < 0;
    }
    document.getElementById("worst-turn").hidden = graph().hidden;
    document.getElementById("worst-turn").disabled = !worstTurns(seat).length;
  }

  /** The numbers of the turns that have advice, the costliest first. */
  function worstTurns(seat) {
    return [...document.querySelectorAll("[data-loss]")]
      .filter((review) => seat === "" || review.parentElement.dataset.mover === seat)
      .sort((a, b) => b.dataset.loss - a.dataset.loss)
      .map((review) => Number(review.parentElement.dataset.turn));
  }

  /** A mark's turn, or else the nearest of `ends`: the moments at which the followed turns end. */
  function clicked({ target, clientX }, moments, ends) {
    const { left, width } = graph().getBoundingClientRect();
    const distance = (index) => Math.abs(left + (width * index) / (moments.length - 1) - clientX);
    const marked = ends.find((index) => moments[index].turn === Number(target.dataset.goesTo));
    return marked ?? ends.reduce((best, index) => (distance(index) < distance(best) ? index : best));
  }

  return { draw, follow, worstTurns, clicked };
})();
