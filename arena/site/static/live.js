// What `arena watch` adds to a page: parts that update by themselves, and the newest games in turn.
"use strict";

(() => {
  const POLL_MS = 500;
  const RESULT_MS = 4000; // for which a game's result stays before the next begins
  const { root, game, stamp } = document.currentScript.dataset;
  const button = document.getElementById("play-newest");
  const speed = document.getElementById("speed");
  const shown = new Set(JSON.parse(sessionStorage.shown ?? "[]"));
  let current = stamp;
  let isPlayingNewest = location.search === "?newest";
  let wantsNext = false;

  async function fetched(address) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(response.statusText);
    return response;
  }

  async function refresh() {
    const page = new DOMParser().parseFromString(await (await fetched(location.pathname)).text(), "text/html");
    const scrolled = [...document.querySelectorAll(".scrolls")].map((node) => [node.ariaLabel, node.scrollLeft]);
    for (const part of page.querySelectorAll("[data-live]")) document.getElementById(part.id).replaceWith(part);
    for (const node of document.querySelectorAll(".scrolls")) node.scrollLeft = new Map(scrolled).get(node.ariaLabel);
    current = page.querySelector("[data-stamp]").dataset.stamp;
    dispatchEvent(new Event("refreshed"));
  }

  async function poll() {
    const state = await (await fetched(`${root}state.json${game ? `?game=${game}` : ""}`)).json();
    const next = state.newest.find((number) => !shown.has(number));
    if (wantsNext && next !== undefined) {
      sessionStorage.shown = JSON.stringify([...shown, next]);
      if (speed) sessionStorage.speed = speed.value;
      wantsNext = false;
      location.assign(`${root}games/${next}.html?newest`);
    } else if (state.stamp !== current && document.querySelector("[data-live]")) {
      await refresh();
    }
  }

  async function keepPolling() {
    if (!document.hidden) {
      document.getElementById("offline").hidden = await poll().then(() => true, () => false);
    }
    setTimeout(keepPolling, POLL_MS);
  }

  function showButton() {
    button.setAttribute("aria-pressed", isPlayingNewest);
    button.firstChild.textContent = wantsNext ? "Waiting for a new game" : "Play the newest games";
  }

  function goOn() {
    wantsNext = isPlayingNewest;
    showButton();
  }

  button.addEventListener("click", () => {
    isPlayingNewest = !isPlayingNewest;
    shown.clear();
    goOn();
  });
  addEventListener("played-out", () => setTimeout(goOn, RESULT_MS));
  if (isPlayingNewest && speed) {
    speed.value = sessionStorage.speed ?? speed.value;
    document.querySelector('[data-command="play"]').click();
  } else if (isPlayingNewest) {
    setTimeout(goOn, RESULT_MS); // a game without a board
  }
  showButton();
  keepPolling();
})();
