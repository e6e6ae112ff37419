import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** The sockets that keep this process alive. A relay's own are not among them. */
export const countSockets = () => process.getActiveResourcesInfo().filter((name) => name === "TCPSocketWrap").length;

/** Stands for the network between this process and a server that the test started. Connect to its `url`. */
export async function startRelay(serverUrl) {
  const { hostname, port } = new URL(serverUrl);
  const sockets = [];
  let isSilent = false;
  let fatalText = "";
  const keep = (socket) => sockets.push(socket.unref().on("error", () => {})) && socket;
  const relay = createServer({ allowHalfOpen: true }, (client) => {
    keep(client);
    if (isSilent) return;
    client.pipe(keep(connect(port, hostname))).pipe(client);
    client.on("data", (chunk) => fatalText && chunk.includes(fatalText) && client.destroy());
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });

  return {
    url: Object.assign(new URL(serverUrl), { port: relay.address().port }).href,
    /** From now on nothing passes, not even the end of a connection. */
    fallSilent() {
      isSilent = true;
      for (const socket of sockets) socket.unpipe().pause();
    },
    /** Breaks each connection as it sends this text. */
    breakAt(text) {
      fatalText = text;
    },
  };
}
