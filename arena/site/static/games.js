// The list of all games. Its filter is in the address, and its parts are loaded newest first.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: each part calls it
const GameList = (() => {
  const PAGE = 50;
  const form = document.getElementById("filter");
  const list = document.getElementById("found");
  const status = document.getElementById("count");
  const more = document.getElementById("more");
  const fields = [...form.querySelectorAll("select")];
  const bots = new Map([...form.elements.bot.options].slice(1).map((option) => [Number(option.dataset.entrant), option]));
  const games = []; // those loaded, the latest first
  let partsLeft = Number(form.dataset.parts);
  let isLoading = false;
  let wanted = history.state?.wanted ?? PAGE;

  const meets = (holds) => (own, others) => own.some((one) => others.some((other) => holds(one.rank, other.rank)));
  const hasWon = (own) => own.some(({ rank }) => rank === 1);
  const faultsIn = (own, kind) => own.filter(({ fault }) => fault && (kind === "faulted" || fault === kind));

  /** By the result's option: whether it holds of a bot's seats and its opponent's. The other options are faults. */
  const RESULTS = {
    "": () => true,
    won: hasWon,
    lost: (own) => !hasWon(own),
    ahead: meets((own, other) => own < other),
    level: meets((own, other) => own === other),
    behind: meets((own, other) => own > other),
  };

  function chosenEntrant(name) {
    const { value, selectedOptions } = form.elements[name];
    return value ? Number(selectedOptions[0].dataset.entrant) : null;
  }

  /** A seat that does not count has no rank, and a game in which all faulted is nobody's meeting. */
  function matching() {
    const [bot, vs] = ["bot", "vs"].map(chosenEntrant);
    const { result, replay, counted } = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    const holds = RESULTS[result] ?? ((own) => faultsIn(own, result).length);
    return games.filter((game) => {
      const [own, others] = [bot, vs].map((entrant) => game.seats.filter((seat) => entrant === null || seat.entrant === entrant));
      const counts = [own, others].every((seats) => seats.some(({ rank }) => rank)) && !(game.isVoid && vs !== null);
      return own.length && others.length && counts === !counted && (game.hasReplay || !replay) && holds(own, others);
    });
  }

  /** A bot with several seats can have more faults than games. */
  function total(found) {
    const [bot, result] = [chosenEntrant("bot"), form.elements.result.value];
    const faults = found.flatMap(({ seats }) => faultsIn(seats.filter(({ entrant }) => entrant === bot), result)).length;
    const words = `${found.length.toLocaleString("en")} game${found.length === 1 ? "" : "s"}`;
    return faults > found.length ? `${faults.toLocaleString("en")} faults in ${words}` : words;
  }

  /** Strings among the children become text, never markup. */
  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  function seatItem({ entrant, rank, rubies, fault }) {
    const { text: name, dataset } = bots.get(entrant);
    const own = chosenEntrant("bot");
    return element(
      "li",
      { className: (own === null ? rank === 1 : entrant === own) ? "marked" : "" },
      rank ? element("small", {}, `${rank}${["st", "nd", "rd"][rank - 1] ?? "th"}`) : element("small", { title: "It does not count" }, "out"),
      element("a", { className: "name", dir: "auto", href: `bots/${dataset.stem}.html`, title: name }, name),
      element("span", { className: "rubies", title: "Rubies" }, rubies),
      fault ? element("small", { className: "fault" }, fault) : "",
    );
  }

  function gameItem({ number, hasReplay, rounds, capped, isVoid, seats }) {
    const title = hasReplay
      ? element("a", { className: "watch", href: `games/${number}.html` }, `Game ${number}`)
      : element("span", { title: "It has no replay" }, `Game ${number}`);
    const length = `${rounds} round${rounds === 1 ? "" : "s"}${capped ? ", capped" : ""}${isVoid ? ", not rated" : ""}`;
    return element("li", {}, title, element("ol", {}, ...seats.map(seatItem)), element("small", {}, length));
  }

  function draw() {
    const found = matching();
    const shown = found.slice(0, wanted);
    const isSearching = partsLeft > 0 && found.length <= wanted;
    list.replaceChildren(...shown.map(gameItem));
    list.setAttribute("aria-busy", isSearching);
    status.textContent = partsLeft ? `${total(found)} among the latest ${games.length.toLocaleString("en")}` : total(found);
    more.hidden = found.length <= wanted;
    if (isSearching && !isLoading) load();
  }

  function load() {
    isLoading = true;
    const script = element("script", { src: `game-list/${partsLeft - 1}.js` });
    script.addEventListener("error", () => {
      isLoading = false;
      status.textContent = `The games in ${script.getAttribute("src")} could not be loaded. Reload the page.`;
    });
    document.head.append(script);
  }

  function receive(rows) {
    for (const [number, rounds, hasReplay, capped, isVoid, ...cells] of rows.reverse()) {
      const seats = cells.map(([entrant, rank, rubies, fault]) => ({ entrant, rank, rubies, fault }));
      games.push({ number, hasReplay, rounds, capped, isVoid, seats });
    }
    partsLeft -= 1;
    isLoading = false;
    draw();
  }

  /** An opponent or a result means nothing without its bot. */
  function dropUnfounded() {
    for (const choice of form.querySelectorAll("[data-needs]")) {
      const field = choice.closest("select");
      choice.disabled = !form.elements[choice.dataset.needs].value;
      if (field.disabled || field.selectedOptions[0]?.disabled) field.value = "";
    }
  }

  function readAddress() {
    const query = new URLSearchParams(location.hash.slice(1));
    for (const field of fields) {
      field.disabled = false;
      field.value = query.get(field.name) ?? "";
      if (field.selectedIndex < 0) field.value = "";
    }
    for (const option of form.querySelectorAll("option")) option.disabled = false;
    dropUnfounded();
    const dropped = fields.filter(({ name, value }) => query.get(name) && !value).map(({ name }) => `${name}=${query.get(name)}`);
    const notice = document.getElementById("unknown");
    notice.textContent = `Left out of the filter: ${dropped.join(", ")}. This league has no such thing, or it needs a bot or an opponent.`;
    notice.hidden = !dropped.length;
    draw();
  }

  function showUpTo(count) {
    wanted = count;
    dropUnfounded();
    const query = new URLSearchParams(fields.filter(({ value }) => value).map(({ name, value }) => [name, value]));
    history.replaceState({ wanted }, "", `#${query}`);
    readAddress();
  }

  form.addEventListener("change", () => showUpTo(PAGE));
  more.addEventListener("click", () => showUpTo(wanted + PAGE));
  addEventListener("hashchange", readAddress);
  document.getElementById("all-games").hidden = false;
  readAddress();
  return { receive };
})();
