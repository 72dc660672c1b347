// The key to the board's marks, and the explanation of a mark that is clicked or tapped.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: the viewer uses it
const Key = (() => {
  const { ICON_NAMES, amount, die, element, figure, icon, span, term } = Pieces;

  function figureEntry(kind) {
    const isOwned = ["merchant", "assistant", "family", "companion"].includes(kind);
    const sample = figure({ kind, seat: isOwned ? 0 : undefined, stack: kind === "merchant" ? 2 : undefined });
    return [sample, Pieces.figureTerm(kind).title + (kind === "merchant" ? ", with a disc for each assistant" : "")];
  }

  function swatch(className) {
    const node = span(`swatch ${className}`);
    node.dataset.seat = 0;
    return node;
  }

  /** `frame` says which expansions are in play. */
  function draw(frame) {
    const { coffee, letters } = frame.players[0];
    const kinds = Object.keys(Pieces.FIGURE_INITIALS).filter((kind) => Pieces.figureTerm(kind));
    const icons = ["red", "green", "yellow", "blue", "any", "lira", "ruby", "no-ruby", "card", "mosque"];
    if (coffee !== undefined) icons.push("coffee", "guild");
    if (letters) icons.push("letter", "seal");
    const entries = [
      [swatch("token"), "A seat's colour. Its pieces carry its number"],
      ...kinds.map(figureEntry),
      ...(term("figure", "barrier") ? [[swatch("fence"), "Barrier"]] : []),
      [swatch("visited"), "Where the player went or acts"],
      [swatch("left-behind"), "Where it came from"],
      ...icons.map((name) => [icon(name), ICON_NAMES[name]]),
      [amount(2, "red"), "At a Mosque: the goods needed for its tile"],
      [span("", "1/3"), "Goods held, and the wheelbarrow's room"],
      [die(5), "A roll of a die"],
      [span("change", "+2"), "Changed by the action, or at a turn's end by the turn"],
      ...(document.getElementById("faults") ? [[span("fault", "×"), "Above the slider: a fault"]] : []),
      [span("lead", "★"), "Leads: by Rubies, then Lira, goods and cards"],
    ];
    document.getElementById("key").append(...entries.map((entry) => element("li", "", entry)));
  }

  /** A touch screen shows no tooltips. */
  function explain({ target }) {
    const mark = target.closest(":is(.place, .note, .figure, .chip, #barrier)[title]");
    const note = document.getElementById("explanation");
    note.hidden = !mark;
    if (mark) note.textContent = mark.title;
  }

  addEventListener("click", explain);
  return { draw };
})();
