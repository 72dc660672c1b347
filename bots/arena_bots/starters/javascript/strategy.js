// Sell goods, gamble at the Tea House, and buy Rubies with the proceeds.

const [WAINWRIGHT, SPICE, FRUIT, FOUNTAIN, TEA_HOUSE, MARKET, DEALER] = [1, 3, 4, 7, 9, 11, 16];

// Between moves: the first of these that begins a legal action.
const HABITS = [
  "play LIRA", "pick up", "leave", "pay fee", "buy ruby", "buy extension", "fill", "sell",
  "call 7", "gather all", "kebab fountain", "reward lira", "end turn", "pass",
];

// How much we want to be at each Place.
function worth({ players, seat, dealer }) {
  const me = players[seat];
  const { green, yellow } = me.goods;
  return new Map([
    [WAINWRIGHT, me.lira >= 9 && me.capacity < 5 ? 15 : 0],
    [SPICE, green < 2 ? 8 : 0],
    [FRUIT, yellow < 2 ? 8 : 0],
    [FOUNTAIN, me.stack === 0 ? 99 : 0],
    [TEA_HOUSE, 5],
    [MARKET, green >= 2 && yellow >= 2 ? 14 : 0],
    [DEALER, dealer.rubies && me.lira >= dealer.price + 2 ? 30 : 0],
  ]);
}

// The worth of the best Place, less the farther it is from this one.
function appeal(view, place) {
  const y = (p) => view.layout.findIndex((row) => row.includes(p));
  const x = (p) => view.layout[y(p)].indexOf(p);
  const steps = (p) => Math.abs(y(p) - y(place)) + Math.abs(x(p) - x(place));
  return Math.max(...[...worth(view)].map(([goal, value]) => value / (1 + steps(goal))));
}

const best = (actions, score) => actions.reduce((a, b) => (score(b) > score(a) ? b : a));

// Returns one of `legal`.
export function act({ view, legal }) {
  const moves = legal.filter((action) => action.startsWith("move "));
  if (moves.length) return best(moves, (move) => appeal(view, Number(move.split(" ")[1])));
  if (legal.includes("leave assistant") && !worth(view).get(view.turn.site)) {
    return "end turn"; // only passing through
  }
  for (const habit of HABITS) {
    const matches = legal.filter((action) => action.startsWith(habit));
    if (matches.length) return best(matches, (action) => action.length); // sells the most
  }
  return legal[0];
}
