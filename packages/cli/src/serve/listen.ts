import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { Refusal } from "../refusal";

const USUAL_PORT = 4780;

/** With no port, it takes the usual one or, if that is in use, any. */
export async function listen(host: string, port: number | undefined): Promise<{ server: Server; url: URL }> {
  // An upload of a long video outlasts Node's limit of five minutes.
  const server = createServer({ requestTimeout: 0 });
  try {
    await once(server.listen(port ?? USUAL_PORT, host), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE" && port === undefined) return listen(host, 0);
    const reason = code === "EADDRINUSE" ? `The port ${port} is in use. Choose another with --port.` : `${message}.`;
    throw new Refusal("cannot_listen", `Cannot listen on ${host}. ${reason}`);
  }
  const { address, port: taken } = server.address() as AddressInfo;
  const name = address === "0.0.0.0" || address === "::" ? "127.0.0.1" : isIPv6(address) ? `[${address}]` : address;
  return { server, url: new URL(`http://${name}:${taken}`) };
}
