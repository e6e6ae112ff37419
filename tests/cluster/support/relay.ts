import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Transform } from "node:stream";
import { onTestFinished } from "vitest";

/** The sockets that keep this process alive. A relay's own are not among them. */
export const countSockets = () => process.getActiveResourcesInfo().filter((name) => name === "TCPSocketWrap").length;

const FIELDS = "SFATAL\0C57P01\0Mterminating connection due to administrator command\0\0";
/** What PostgreSQL says as it ends a connection. */
export const POSTGRES_FAREWELL = Buffer.from(`E\0\0\0${String.fromCharCode(FIELDS.length + 4)}${FIELDS}`);

/** Stands for the network between this process and a server that the test started. Connect to its `url`. */
export async function startRelay(serverUrl) {
  const { hostname, port } = new URL(serverUrl);
  const sockets = [];
  let isSilent = false;
  let fatalText = "";
  let cut = { answers: 0, farewell: Buffer.alloc(0), holding: "" };
  const keep = (socket) => sockets.push(socket.unref().on("error", () => {})) && socket;
  const relay = createServer({ allowHalfOpen: true }, (client) => {
    keep(client);
    if (isSilent) return;
    const server = keep(connect(port, hostname));
    const answers = new Transform({
      transform(chunk, _, pass) {
        if (!chunk.includes(cut.holding) || --cut.answers !== 0) return pass(null, chunk);
        client.end(Buffer.concat([chunk, cut.farewell]), () => client.destroy());
        server.destroy();
      },
    });
    client.pipe(server).pipe(answers).pipe(client);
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
    /** Ends the connection that gets the nth answer from now that is `holding` this text, with `farewell` in the same packet. */
    cutAfter(answers, { farewell = Buffer.alloc(0), holding = "" }) {
      cut = { answers, farewell, holding };
    },
    hasCut: () => cut.answers <= 0,
    /** Breaks each connection as it sends this text. */
    breakAt(text) {
      fatalText = text;
    },
  };
}
