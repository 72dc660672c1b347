// Draws what each player holds, and what the last action changed.
"use strict";

const Players = (() => {
  const { element, fill, icon, span, term, titled } = Pieces;
  const panels = [...document.querySelectorAll(".player")];
  const hands = [...document.querySelectorAll("#hands .chips")];
  const repeat = (times, make) => Array.from({ length: times }, (_, index) => make(index));

  function change(now, before) {
    return now === before ? "" : span("change", now > before ? `+${now - before}` : `−${before - now}`);
  }

  function rubies(player, before, target) {
    const slots = repeat(Math.max(target, player.rubies), (slot) => icon(slot < player.rubies ? "ruby" : "no-ruby"));
    const node = span("stock ruby-slots", slots, element("b", "", `${player.rubies}`));
    node.append(change(player.rubies, before.rubies));
    node.dataset.stock = "rubies";
    return node;
  }

  function stock(name, now, before, ...extras) {
    const node = span(now ? "stock" : "stock empty", icon(name), element("b", "", `${now}`), extras);
    node.append(change(now, before));
    node.dataset.stock = name;
    return node;
  }

  function good(colour, player, before) {
    const room = span("room", `/${player.capacity}`);
    room.title = `The wheelbarrow holds ${player.capacity} of each good`;
    return stock(colour, player.goods[colour], before.goods[colour], room);
  }

  function belongings(player, holdsBarrier) {
    const chip = (className, { title, words }, ...icons) => titled(span(`chip ${className}`, icons, span("", title)), words);
    const mosque = (colour) => titled(span("chip mosque", icon("mosque"), icon(colour)), term("mosque tile", colour).words);
    const letters = (places, name, lead) => {
      const words = `${lead} ${places.map((place) => `the ${term("place", place).title} (${place})`).join(", ")}.`;
      return chip("letters", { title: places.join(", "), words }, icon(name));
    };
    return [
      ...player.mosque_tiles.map(mosque),
      ...player.hand.map((card) => chip("bonus", term("card", card), icon("card"))),
      ...(player.guild_hand ?? []).map((card) => chip("guild", term("guild card", card), icon("guild"))),
      ...(player.tavern_tiles ?? []).map((kind) => chip("tavern", term("tavern tile", kind))),
      ...(player.letters?.length ? [letters(player.letters, "letter", "Letters for")] : []),
      ...(player.delivered?.length ? [letters(player.delivered, "seal", "Letters delivered to")] : []),
      ...(player.companion === "supply" ? [chip("supply", { ...term("figure", "companion"), title: "Companion ready" })] : []),
      ...(holdsBarrier ? [chip("barrier", term("figure", "barrier"))] : []),
    ];
  }

  /** Nobody leads before the first Ruby, and a seat that has faulted cannot win. */
  function leaders({ players, ranks }, substituted) {
    const seats = [...ranks.keys()].filter((seat) => players[seat].rubies && !substituted.includes(seat));
    return seats.filter((seat) => seats.every((other) => ranks[seat] <= ranks[other]));
  }

  function draw(frame, { before: previous, seat: activeSeat, isLast, substituted }) {
    const ahead = isLast ? [] : leaders(frame, substituted);
    panels.forEach((panel, seat) => {
      const [player, before] = [frame.players[seat], previous.players[seat]];
      const purse = [stock("lira", player.lira, before.lira)];
      if (player.coffee !== undefined) purse.push(stock("coffee", player.coffee, before.coffee));
      const goods = Object.keys(player.goods).map((colour) => good(colour, player, before));
      const chips = belongings(player, frame.barrier?.holder === seat);
      if (substituted.includes(seat)) chips.unshift(span("chip fault", "A substitute plays"));
      fill(hands[seat], chips.map((chip) => chip.cloneNode(true)));
      fill(panel.querySelector(".holdings"), [
        rubies(player, before, frame.ruby_target),
        element("div", "stocks", purse, goods),
        element("div", "chips", chips),
      ]);
      panel.classList.toggle("active", seat === activeSeat);
      panel.querySelector(".lead").hidden = !ahead.includes(seat);
      panel.querySelector(".finish").hidden = !isLast;
    });
  }

  return { draw };
})();
