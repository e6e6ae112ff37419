import type { LookupAddress, lookup } from "node:dns";
import { Agent } from "node:http";
import type { LookupFunction } from "node:net";
import type { AllowedHosts } from "./allowed-hosts";
import { publicAddressesOf } from "./public-addresses";

interface GateRules {
  hosts: AllowedHosts;
  proxy: string | undefined;
  /** Other hosts are allowed too, at their public addresses, and are not reached through the proxy. */
  isOpenToPublic: boolean;
}

interface Gate {
  /** An environment that sends every request through the gate. */
  env: NodeJS.ProcessEnv;
  /** The hosts that were asked for and refused. */
  refused: readonly string[];
  close(): Promise<void>;
}

/**
 * Opens a proxy on loopback that connects only to allowed hosts. Checking the first URL would not be enough:
 * a redirect, a page's video element or a playlist's segment can each name another host.
 */
export async function openGate({ hosts, proxy, isOpenToPublic }: GateRules): Promise<Gate> {
  const { RequestError, Server } = await import("proxy-chain");
  const refused: string[] = [];
  const server = new Server({
    host: "127.0.0.1",
    port: 0,
    async prepareRequestFunction({ hostname, port }) {
      const actualPort = Number(port) || 80;
      if (hosts.allows(hostname, actualPort)) return { upstreamProxyUrl: proxy };
      const addresses = await (isOpenToPublic ? publicAddressesOf(hostname) : Promise.resolve([])).catch(() => {
        throw new RequestError("This host is not known.", 593);
      });
      // An agent of its own holds no connection that was made without this check.
      if (addresses.length > 0) return { dnsLookup: always(addresses) as typeof lookup, httpAgent: new Agent() };
      refused.push(`${hostname}:${actualPort}`);
      throw new RequestError("This host is not allowed.", 403);
    },
  });
  await server.listen();
  // Set in the environment because `--proxy` leaves FTP out in older releases, and `no_proxy` would open a way round.
  const inherited = Object.entries(process.env).filter(([name]) => !/_proxy$/i.test(name));
  const proxies = ["http", "https", "ftp", "all"].map((scheme) => [
    `${scheme}_proxy`,
    `http://127.0.0.1:${server.port}`,
  ]);
  return { env: Object.fromEntries([...inherited, ...proxies]), refused, close: () => server.close(true) };
}

/** A second look-up could give another address than the one that was checked. */
function always(addresses: LookupAddress[]): LookupFunction {
  const [{ address, family }] = addresses as [LookupAddress];
  return (_hostname, { all }, answer) => process.nextTick(() => answer(null, all ? addresses : address, family));
}
