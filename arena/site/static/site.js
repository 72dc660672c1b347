// Sorting tables, the large grid's links and the badge's Markdown. Every page reads well without them.
"use strict";

/** A header's `data-first` is the order that a first click gives. Cells sort by `data-value`. */
function makeSortable(table) {
  const headers = [...table.querySelectorAll("th[data-first]")];
  const rows = [...table.tBodies[0].rows];
  function sortBy(header, order) {
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", order);
    table.tBodies[0].append(...sortedRows(rows, header, order === "ascending" ? 1 : -1));
  }
  headers.forEach((header, column) => {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    header.append(button);
    header.addEventListener("click", () => {
      const reverse = { ascending: "descending", descending: "ascending" };
      const order = reverse[header.getAttribute("aria-sort")] ?? header.dataset.first;
      sortBy(header, order);
      history.replaceState({ ...history.state, [table.id]: { column, order } }, ""); // for Back
    });
  });
  const kept = history.state?.[table.id];
  if (kept) sortBy(headers[kept.column], kept.order);
}

function sortedRows(rows, header, direction) {
  const cell = (row) => row.cells[header.cellIndex];
  if (header.classList.contains("words")) {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    return [...rows].sort((a, b) => direction * compare(cell(a).textContent, cell(b).textContent));
  }
  const value = (row) => Number(cell(row)?.dataset.value);
  const blank = rows.filter((row) => Number.isNaN(value(row)));
  const filled = rows.filter((row) => !Number.isNaN(value(row)));
  return [...filled.sort((a, b) => direction * (value(a) - value(b))), ...blank];
}

/** A link for each of 10,000 cells would be heavy, so one link follows the pointer. */
function linkCells(grid) {
  const bots = grid.dataset.bots.split(" ");
  const [names, cells] = [grid.dataset.names.split("\n"), grid.dataset.cells.split(";")];
  const readout = document.getElementById("cell");
  const link = grid.querySelector("a");
  function aim({ clientX, clientY }) {
    const { left, top, width, height } = link.getBoundingClientRect();
    const placeAt = (share) => Math.min(Math.max(Math.floor(share * bots.length), 0), bots.length - 1);
    const [row, column] = [placeAt((clientY - top) / height), placeAt((clientX - left) / width)];
    const [bot, vs, figures] = [bots[row], bots[column], cells[row * bots.length + column]];
    readout.hidden = !figures;
    readout.textContent = `${names[row]} finished ahead of ${names[column]} in ${figures}.`;
    link.setAttribute("href", bot === vs ? `games.html#bot=${bot}` : `games.html#bot=${bot}&vs=${vs}`);
  }
  for (const event of ["pointermove", "pointerdown"]) link.addEventListener(event, aim);
}

/** Only the browser knows where the site has been published, and from a file not even that. */
function offerBadge(form) {
  const output = form.querySelector("output");
  form.hidden = false;
  if (location.protocol !== "file:") form.site.value = new URL("..", location.href);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [site, stem] = [form.site.value.replace(/\/(index\.html)?$/, ""), form.dataset.stem];
    output.value = `[![Istanbul Arena](${site}/badges/${stem}.svg)](${site}/bots/${stem}.html)`;
    getSelection().selectAllChildren(output);
    // Unlike the Clipboard API, this works on a host without HTTPS.
    if (document.execCommand("copy")) event.submitter.textContent = "Copied";
  });
}

const makeAllSortable = () => document.querySelectorAll("table.sortable").forEach(makeSortable);
makeAllSortable();
addEventListener("refreshed", makeAllSortable);
document.querySelectorAll("[data-bots]").forEach(linkCells);
document.querySelectorAll("#badge").forEach(offerBadge);
