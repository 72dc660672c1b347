// The replay's controls: stepping, playing, scrubbing and links.
"use strict";

(() => {
  const { span } = Pieces;
  const byId = (id) => document.getElementById(id);
  const { printed, patches } = JSON.parse(byId("replay").textContent);
  const log = byId("log");
  const moments = Timeline.momentsOf(patches, log);
  const last = moments.length - 1;
  const playButton = document.querySelector('[data-command="play"]');
  const pauseMs = () => Number(byId("speed").value);
  const follow = byId("follow");
  const ADDRESS_GAP_MS = 120; // browsers limit how often a page may change its address
  const GLIDE_MS = 350;
  let at = 0;
  let playTimer = null;
  let addressTimer = null;

  function show(index) {
    const target = Math.min(Math.max(index, 0), last);
    const glideMs = Math.abs(target - at) === 1 ? Math.min(GLIDE_MS, pauseMs()) : 0;
    at = target;
    const moment = moments[at];
    Board.draw(moment.frame, printed, moment, glideMs);
    Players.draw(moment.frame, moment);
    Caption.draw(moment);
    Graph.draw(moment, at / last);
    followInLog(moment);
    showPosition(moment);
  }

  function followInLog({ line }) {
    log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    line?.setAttribute("aria-current", "step");
    const isInSight = line?.offsetTop > log.scrollTop && line.offsetTop + 40 < log.scrollTop + log.clientHeight;
    if (!isInSight) log.scrollTop = line ? line.offsetTop - log.clientHeight / 3 : 0;
  }

  function showPosition(moment) {
    const words = `Round ${moment.round} of ${moments[last].round}`;
    byId("scrub").value = at;
    byId("scrub").setAttribute("aria-valuetext", `${words}, turn ${moment.turn}`);
    byId("position").replaceChildren(`Round ${moment.round}`, span("", ` of ${moments[last].round}`));
    byId("position").href = link();
  }

  const link = () => Timeline.linkTo(moments[at]) + (follow.value && `&seat=${follow.value}`);
  const writeAddress = () => location.hash !== link() && history.replaceState(null, "", link());

  /** At once, unless it has only just been written. */
  function updateAddress() {
    if (addressTimer !== null || location.hash === link()) return;
    writeAddress();
    addressTimer = setTimeout(() => {
      addressTimer = null;
      updateAddress();
    }, ADDRESS_GAP_MS);
  }

  function go(index) {
    show(index);
    updateAddress();
  }

  /** With a seat to follow, the others' turns are skipped. The start and the end never are. */
  const isFollowed = (index) => !follow.value || index % last === 0 || moments[index].seat === Number(follow.value);
  const endsTurn = (index) => moments[index].endsTurn && isFollowed(index);
  const next = (isStop, from = at) => moments.findIndex((_, index) => index === last || (index > from && isStop(index)));
  const previous = (isStop) => moments.findLastIndex((_, index) => index < at && isStop(index));

  function showFollowed() {
    for (const turn of log.children) turn.hidden = Boolean(follow.value) && turn.dataset.mover !== follow.value;
    for (const lane of byId("race").children) lane.classList.toggle("followed", lane.dataset.seat === follow.value);
    Graph.follow(follow.value);
  }

  function setPlaying(isPlaying) {
    clearTimeout(playTimer);
    playTimer = isPlaying ? setTimeout(playOn, 0, performance.now()) : null;
    playButton.setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    playButton.querySelector("use").setAttribute("href", isPlaying ? "#pause-icon" : "#play-icon");
    byId("caption").setAttribute("aria-live", isPlaying ? "off" : "polite");
  }

  /** A device that cannot keep up skips frames, so the speed holds. */
  function playOn(due) {
    const missed = Math.max(0, Math.floor((performance.now() - due) / pauseMs()));
    playTimer = setTimeout(playOn, pauseMs(), performance.now() + pauseMs());
    go(at === last ? 0 : next(isFollowed, at + missed));
    if (at < last) return;
    setPlaying(false);
    dispatchEvent(new Event("played-out"));
  }

  function jump(index) {
    setPlaying(false);
    go(index);
  }

  /** From one of the worst turns, it goes on to the next worst. */
  function goToWorstTurn() {
    const turns = Graph.worstTurns(follow.value);
    const turn = turns[moments[at].endsTurn ? turns.indexOf(moments[at].turn) + 1 : 0] ?? turns[0];
    jump(moments.findLastIndex((moment) => moment.turn === turn));
  }

  const COMMANDS = {
    "start": () => jump(0),
    "previous-turn": () => jump(previous(endsTurn)),
    "back": () => jump(previous(isFollowed)),
    "play": () => setPlaying(playTimer === null),
    "forward": () => jump(next(isFollowed)),
    "next-turn": () => jump(next(endsTurn)),
    "end": () => jump(last),
    "worst-turn": goToWorstTurn,
  };
  const KEYS = { "Home": "start", "ArrowLeft": "back", " ": "play", "ArrowRight": "forward", "End": "end" };
  const SHIFTED_KEYS = { ArrowLeft: "previous-turn", ArrowRight: "next-turn" };

  function onKey(event) {
    const command = (event.shiftKey ? SHIFTED_KEYS : KEYS)[event.key];
    const isForAControl = event.key !== " " && event.target.matches(".scrolls");
    if (!command || isForAControl || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    COMMANDS[command]();
  }

  function onLink() {
    clearTimeout(addressTimer);
    addressTimer = null;
    setPlaying(false);
    follow.value = new URLSearchParams(location.hash.slice(1)).get("seat");
    if (follow.selectedIndex < 0) follow.value = "";
    showFollowed();
    show(Timeline.indexOfLink(moments, location.hash));
  }

  /** Back must lead to the moment that was shown. */
  function onLeaving() {
    setPlaying(false);
    if (addressTimer !== null) writeAddress();
  }

  /** A link to a round or to a fault keeps the seat that is followed. */
  function onClick(event) {
    const { target } = event;
    const link = target.closest('a[href^="#turn"]');
    const ofLine = moments.findIndex(({ line }) => line === target.closest("p"));
    if (link && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      jump(Timeline.indexOfLink(moments, link.hash));
    } else if (target.closest("#graph")) {
      jump(Graph.clicked(event, moments, [...moments.keys()].filter(endsTurn)));
    } else if (ofLine >= 0) {
      jump(ofLine);
    }
  }

  /** What depends on the review, and on the width of the window. */
  function layOut() {
    showFollowed();
    show(at);
  }

  for (const button of document.querySelectorAll("[data-command]")) {
    button.addEventListener("click", COMMANDS[button.dataset.command]);
  }
  byId("scrub").max = last;
  byId("scrub").addEventListener("input", (event) => jump(Number(event.target.value)));
  byId("viewer").addEventListener("click", onClick);
  addEventListener("resize", layOut);
  addEventListener("refreshed", layOut);
  addEventListener("keydown", onKey);
  // Firefox clicks the button that has the focus when Space is released.
  addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  addEventListener("hashchange", onLink);
  addEventListener("click", (event) => event.target.closest("a") && onLeaving());
  addEventListener("pagehide", onLeaving);
  follow.addEventListener("change", () => {
    showFollowed();
    go(at);
  });

  Lanes.draw(moments, jump);
  byId("viewer").classList.add("live");
  Key.draw(patches[0]);
  onLink();
})();
