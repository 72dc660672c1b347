// A moment in words: one action, or the whole turn once it is over, or the result.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: the viewer uses it
const Caption = (() => {
  const { die, element, span } = Pieces;
  const copies = (node) => [...node.cloneNode(true).childNodes];

  function speaker(seat, { substituted }) {
    const panel = document.querySelector(`.player[data-seat="${seat}"]`);
    const name = element("bdi", "name", panel.querySelector(".name").textContent);
    return [panel.querySelector(".token").cloneNode(true), substituted.includes(seat) ? " The substitute for " : " ", name, " "];
  }

  /** In an auction or at the Kiosk, a line may be another seat's. It then starts with its token. */
  function action(moment) {
    const seat = Number(moment.line.querySelector(".token")?.dataset.seat ?? moment.seat);
    const words = copies(moment.line).filter((node) => !node.classList?.contains("token"));
    return [element("p", "", speaker(seat, moment), words)];
  }

  /** Advice says what was played, so it takes the place of the list of deeds. */
  function wholeTurn(moment) {
    const { line, seat } = moment;
    const turn = line.parentElement;
    const earlier = [...turn.querySelectorAll("p:not(.fault)")].filter((each) => each !== line && !each.querySelector(".token"));
    const deeds = earlier.map((each) => `${each.firstChild.textContent.trim()}, `);
    const review = [...turn.querySelector(".review").children].map((part) => element("p", `deeds ${part.className}`, copies(part)));
    return [
      element("p", "", speaker(seat, moment), turn.querySelector(".ledger").textContent),
      ...(turn.querySelector(".remark") ? [] : [element("p", "deeds", deeds, copies(line))]),
      ...review,
    ];
  }

  function parts(moment) {
    if (!moment.line) return [element("p", "", `The setup. ${moment.frame.ruby_target} Rubies end the game.`)];
    const told = moment.endsTurn ? wholeTurn(moment) : action(moment);
    if (!moment.isLast) return told;
    for (const part of told) part.classList.add("deeds");
    return [element("p", "verdict", copies(document.getElementById("verdict"))), ...told];
  }

  function draw(moment) {
    const dice = span("dice", (moment.frame.dice ?? []).map(die));
    document.getElementById("caption").replaceChildren(element("div", "", parts(moment)), dice);
  }

  return { draw };
})();
