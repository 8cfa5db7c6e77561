// A bare send loop: whatever comes in at /source goes to everybody else, as the same buffer.
const { WebSocketServer } = require("ws");

const spectators = new Set();
const options = { host: "127.0.0.1", port: Number(process.argv[2]), perMessageDeflate: false };
const asText = { binary: false };

new WebSocketServer(options, () => console.log("ready")).on("connection", (socket, request) => {
  socket.on("error", () => {});
  if (request.url === "/source") {
    socket.on("message", (update) => {
      for (const spectator of spectators) spectator.send(update, asText);
    });
  } else {
    spectators.add(socket);
    socket.on("close", () => spectators.delete(socket));
  }
});
