// The peer: boardgame.io, serving a small dice game whose state is about as large as our view.
// Arguments: the port, and a folder where the state is to be kept in files.

const { Server, FlatFile } = require("boardgame.io/server");

const [port, folder] = process.argv.slice(2);
const line = (id) => ({ id, text: `Line ${id}: three and four. The 3 Man takes one, and so does the seat ahead. Roll on.` });

const dice = {
  name: "dice",
  disableUndo: true,
  setup: ({ ctx }) => ({
    players: Array.from({ length: ctx.numPlayers }, (_, seat) => ({ name: `Player ${seat}`, away: false, sips: 0 })),
    dice: [],
    lines: Array.from({ length: 22 }, (_, id) => line(id)),
  }),
  moves: {
    roll({ G, random, playerID, events }) {
      G.dice = random.D6(2);
      const total = G.dice[0] + G.dice[1];
      G.players[(Number(playerID) + total) % G.players.length].sips += 1;
      G.lines = [...G.lines.slice(1), line(G.lines.at(-1).id + 1)];
      if (total % 6 === 0) events.endTurn();
    },
  },
};

Server({ games: [dice], origins: true, db: folder ? new FlatFile({ dir: folder }) : undefined }).run(Number(port));
