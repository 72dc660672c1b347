// A game as a list of moments: the setup, then one for each action. It knows no rules.
// Frames come from the page's JSON, and words and turns from its list of moves.
"use strict";

const Timeline = (() => {
  const isObject = (value) => value?.constructor === Object;
  const seatOf = (node) => Number(node.querySelector(".token").dataset.seat);

  /** A JSON merge patch. What does not change is shared between the frames. */
  function patched(old, patch) {
    if (!isObject(patch)) return patch;
    const changes = Object.entries(patch).map(([key, value]) => [key, patched(old?.[key], value)]);
    return { ...old, ...Object.fromEntries(changes) };
  }

  /** How a player's merchant or Companion got from one frame to the other, if either moved. */
  function moveBetween(before, after) {
    return ["merchant", "companion"]
      .map((kind) => ({ from: before[kind], to: after[kind] }))
      .find(({ from, to }) => from !== to && Number.isInteger(to));
  }

  /** A moment's changes are counted from `before`: its action's, or at a turn's end the turn's. */
  function momentsOf(patches, log) {
    let frame = patches[0];
    let faulted = [];
    const moments = [{ frame, before: frame, endsTurn: true, faulted, substituted: [], turn: 0, step: 0, round: frame.round }];
    for (const entry of log.children) {
      const [seat, turn, opening] = [seatOf(entry), Number(entry.dataset.turn), frame];
      let step = 0;
      for (const line of entry.querySelectorAll("p")) {
        if (line.classList.contains("fault")) {
          faulted = [...faulted, line.querySelector(".token") ? seatOf(line) : seat];
          continue;
        }
        const before = frame;
        frame = patched(frame, patches[moments.length]);
        const move = moveBetween(opening.players[seat], frame.players[seat]);
        moments.push({ frame, faulted, substituted: faulted, turn, step: ++step, round: opening.round, seat, move, line, before });
      }
      Object.assign(moments.at(-1), { endsTurn: true, before: opening });
    }
    Object.assign(moments.at(-1), { isLast: true, faulted }); // a fault after the last action has no substitute
    return moments;
  }

  /** "#turn=12" is that turn's first action, "#turn=12&step=3" its third, and "step=end" its last. */
  function linkTo({ turn, step }) {
    return step > 1 ? `#turn=${turn}&step=${step}` : `#turn=${turn}`;
  }

  function indexOfLink(moments, hash) {
    const query = new URLSearchParams(hash.slice(1));
    const turn = Number(query.get("turn"));
    const step = query.get("step") === "end" ? Infinity : Number(query.get("step")) || 1;
    const hasCome = (moment) => moment.turn < turn || (moment.turn === turn && moment.step <= step);
    return Math.max(0, moments.findLastIndex(hasCome));
  }

  return { momentsOf, linkTo, indexOfLink };
})();
