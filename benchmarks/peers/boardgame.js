// A fight on boardgame.io at its fastest: in memory, no deltas, no undo, and only dice, pools, turns and playerView.
const { Server } = require("boardgame.io/server");

const FIGHTERS = 8;
const PLAYERS = 4;
const owner = (fighter) => String(fighter % PLAYERS);

const brawl = {
  name: "brawl",
  deltaState: false,
  disableUndo: true,
  setup: () => ({
    up: 0,
    fighters: Array.from({ length: FIGHTERS }, (_, number) => ({
      name: `Fighter ${number + 1}`,
      pools: { sdc: 10000000, hp: 50 },
      sheet: { ps: 20, attacks: 5, strike: 3, parry: 2 },
    })),
  }),
  moves: {
    punch: ({ G, random }, target) => {
      const attacker = G.fighters[G.up];
      const victim = G.fighters[target];
      const strike = random.D20() + attacker.sheet.strike;
      if (strike > 4 && strike > random.D20() + victim.sheet.parry) {
        victim.pools.sdc -= random.D4() + attacker.sheet.ps - 15;
      }
      G.up = (G.up + 1) % FIGHTERS;
    },
  },
  turn: { minMoves: 1, maxMoves: 1 },
  // The GM has no player id, and sees every sheet.
  playerView: ({ G, playerID }) => ({
    up: G.up,
    fighters: G.fighters.map((fighter, number) =>
      playerID == null || playerID === owner(number) ? fighter : { name: fighter.name, pools: fighter.pools },
    ),
  }),
};

Server({ games: [brawl], origins: false })
  .run({ port: { host: "127.0.0.1", port: Number(process.argv[2]) } })
  .then(() => console.log("ready"));
