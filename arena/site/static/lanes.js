// Above the slider, a lane for each seat shows when it gained its Rubies, and when it faulted.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: the viewer uses it
const Lanes = (() => {
  const { element, icon, span, titled } = Pieces;
  const STEP_REM = 0.85; // the width of a lane's button

  function eventsOf(seat, moments) {
    return moments.slice(1).flatMap(({ frame, round, faulted }, before) => {
      const old = moments[before];
      const held = old.frame.players[seat].rubies;
      const events = Array.from({ length: frame.players[seat].rubies - held }, (_, more) => {
        const ruby = icon("ruby");
        ruby.querySelector("title").remove();
        return titled(element("button", "", ruby), `Seat ${seat}, Ruby ${held + more + 1}: round ${round}`);
      });
      if (faulted.includes(seat) && !old.faulted.includes(seat)) {
        events.unshift(titled(element("button", "fault", "×"), `Seat ${seat} faults: round ${round}`));
      }
      return events.map((button) => ({ button, index: before + 1 }));
    });
  }

  /** A button moves aside for its neighbours, so that none covers another at any width. */
  function lane(seat, moments, jump) {
    const events = eventsOf(seat, moments);
    const node = element("div", "lane", span("", seat), events.map(({ button }) => button));
    node.dataset.seat = seat;
    events.forEach(({ button, index }, place) => {
      const after = (earlier, at) => `${(100 * earlier.index) / (moments.length - 1)}% + ${(place - at) * STEP_REM}rem`;
      const furthest = `100% - ${(events.length - 1 - place) * STEP_REM}rem`;
      button.style.left = `min(max(${events.slice(0, place + 1).map(after)}), ${furthest})`;
      button.addEventListener("click", () => jump(index));
    });
    return node;
  }

  function draw(moments, jump) {
    const seats = Object.keys(moments[0].frame.players).map(Number);
    document.getElementById("race").append(...seats.map((seat) => lane(seat, moments, jump)));
  }

  return { draw };
})();
