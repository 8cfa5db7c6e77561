// The host's way into a fight, as its GM.

import { secrets } from "../lib/storage.js";
import { Socket } from "../net/socket.js";

/** Does something in a seat, on a connection that lasts only that long. @template T @param {string} encounter @param {string} token @param {(socket: Socket) => Promise<T>} deed */
export async function seated(encounter, token, deed) {
  /** @type {Socket} */
  const socket = await new Promise((resolve, reject) => {
    /** @type {Socket} */
    const opened = new Socket({
      greeting: { type: "join", encounter, token },
      greeted: () => resolve(opened),
      changed: () => opened.status === "refused" && reject(opened.refusal),
    });
  });
  try {
    return await deed(socket);
  } finally {
    socket.close();
  }
}

/** The token that this tab was given, if it still works, or else a new one. @param {import("./page.js").Host} host @param {string} encounter @returns {Promise<string>} */
export async function gmToken({ socket, key }, encounter) {
  const known = secrets.get(`gm.${encounter}`, "");
  if (known && (await seated(encounter, known, async () => true).catch(() => false))) return known;
  const { token } = await socket.request("recover", { encounter, key });
  secrets.set(`gm.${encounter}`, token);
  return token;
}
