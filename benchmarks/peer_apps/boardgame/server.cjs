// A round of Code of Conduct for boardgame.io. The deck stays outside the state, which keeps updates small.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { cards, names } = require("./workload.json");

const [host, port] = process.argv.slice(2);
const within = (value) => Number.isInteger(value) && value >= 1 && value <= 4;

const newTurn = () => ({ phase: "drawing", contact: null, choice: null, bets: {}, votes: {}, asked: [] });
const DRAWER_MOVES = { drawing: "draw", naming: "name_contact", choosing: "choose", answering: "reveal", talking: "next" };

function legalMoves(G, seat) {
  const moves = ["naming", "choosing", "betting"].includes(G.phase) && !G.asked.includes(seat) ? ["own_answer"] : [];
  if (seat !== G.drawer) return moves.concat({ betting: "bet", voting: "vote" }[G.phase] ?? []);
  if (G.phase === "betting" && Object.keys(G.bets).length === names.length - 1) return moves.concat("reveal");
  return moves.concat(DRAWER_MOVES[G.phase] ?? []);
}

const rules = {
  draw(G) {
    const card = cards[G.card];
    G.phase = card.type === "wild" ? "answering" : card.asks_whom ? "naming" : "choosing";
  },
  own_answer(G, seat, { option }) {
    if (!within(option)) return INVALID_MOVE;
    G.asked.push(seat);
    G.would[G.card] ??= [0, 0, 0, 0];
    G.would[G.card][option - 1] += 1;
  },
  name_contact(G, seat, { role }) {
    Object.assign(G, { contact: role, phase: "choosing" });
  },
  vote(G, seat, { right }) {
    G.votes[seat] = right;
    const votes = Object.values(G.votes);
    if (votes.length < names.length - 1) return;
    const won = 2 * votes.filter(Boolean).length >= votes.length ? 1 : -1;
    G.positions[G.drawer] = Math.max(0, G.positions[G.drawer] + won * cards[G.card].fields);
    G.phase = "talking";
  },
  choose(G, seat, { option }) {
    if (!within(option)) return INVALID_MOVE;
    Object.assign(G, { choice: option, phase: "betting" });
  },
  bet(G, seat, { option, stake }) {
    if (!within(option) || !within(stake)) return INVALID_MOVE;
    G.bets[seat] = { option, stake };
  },
  reveal(G) {
    if (G.phase === "answering") {
      G.phase = "voting";
      return;
    }
    for (const [seat, { option, stake }] of Object.entries(G.bets)) {
      G.positions[seat] = Math.max(0, G.positions[seat] + (option === G.choice ? stake : -stake));
      if (option === G.choice) G.positions[G.drawer] += 1;
    }
    G.phase = "talking";
  },
  next(G) {
    const [card, drawer] = [(G.card + 1) % cards.length, (G.drawer + 1) % names.length];
    Object.assign(G, newTurn(), { card, drawer });
  },
};

function secretMove(name) {
  const move = ({ G, playerID }, fields) =>
    legalMoves(G, Number(playerID)).includes(name) ? rules[name](G, Number(playerID), fields) : INVALID_MOVE;
  return { move, client: false, redact: true };
}

function playerView({ G, playerID }) {
  const [you, card, revealed] = [Number(playerID), cards[G.card], G.phase === "talking"];
  const face = { type: card.type, text: card.text, options: card.options, fields: card.fields, tags: card.tags };
  return {
    phase: G.phase,
    you,
    drawer: G.drawer,
    seats: names.map((name, seat) => ({ name, position: G.positions[seat], has_bet: seat in G.bets })),
    card: G.phase === "drawing" ? null : revealed || G.phase === "voting" ? card : face,
    contact: G.contact,
    choice: revealed || you === G.drawer ? G.choice : null,
    bets: revealed ? G.bets : { [you]: G.bets[you] },
    moves: legalMoves(G, you),
  };
}

const conduct = {
  name: "conduct",
  setup: () => ({ ...newTurn(), card: 0, drawer: 0, would: {}, positions: names.map(() => 0) }),
  moves: Object.fromEntries(Object.keys(rules).map((name) => [name, secretMove(name)])),
  turn: { activePlayers: ActivePlayers.ALL },
  disableUndo: true,
  playerView,
};

// `port` is handed to Node's listen(), so it can name the address too.
Server({ games: [conduct], origins: [`http://${host}:${port}`] }).run({ port: { host, port: Number(port) } });
