// A Socket.IO broadcast, over websockets alone: whatever the source emits goes to everybody else.
const { createServer } = require("node:http");
const { Server } = require("socket.io");

const http = createServer();
new Server(http, { transports: ["websocket"], perMessageDeflate: false }).on("connection", (socket) => {
  socket.on("update", (update) => socket.broadcast.emit("update", update));
});
http.listen(Number(process.argv[2]), "127.0.0.1", () => console.log("ready"));
