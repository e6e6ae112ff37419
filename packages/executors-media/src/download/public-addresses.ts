import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { BlockList, isIP } from "node:net";
import { networkInterfaces } from "node:os";

/** From IANA's registries of special-purpose addresses, with multicast and Azure's host agent. */
const RESERVED = listOf([
  ...["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "168.63.129.16/32", "169.254.0.0/16"],
  ...["172.16.0.0/12", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "192.168.0.0/16", "198.18.0.0/15"],
  ...["198.51.100.0/24", "203.0.113.0/24", "224.0.0.0/3", "2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20"],
]);
/** The rest of IPv6 is local, or wraps an IPv4 address. */
const GLOBAL_IPV6 = listOf(["2000::/3"]);

/** A server's own network, or a home's on IPv6, has global addresses, and a firewall that assumes no caller is inside. */
export function isPublicAddress(address: string, ownNetworks: readonly string[]): boolean {
  const family = familyOf(address);
  if (isIP(address) === 0 || (family === "ipv6" && !GLOBAL_IPV6.check(address, family))) return false;
  return !RESERVED.check(address, family) && !listOf(ownNetworks).check(address, family);
}

/** Those of a host's addresses that are on the open internet. It rejects if the name is unknown. */
export async function publicAddressesOf(hostname: string): Promise<LookupAddress[]> {
  const found = await lookup(hostname.replace(/^\[(.*)\]$/, "$1"), { all: true });
  const ownNetworks = Object.values(networkInterfaces()).flatMap((all = []) => all.flatMap(({ cidr }) => cidr ?? []));
  return found.filter(({ address }) => isPublicAddress(address, ownNetworks));
}

function listOf(networks: readonly string[]): BlockList {
  const list = new BlockList();
  for (const [address = "", bits] of networks.map((network) => network.split("/"))) {
    list.addSubnet(address, Number(bits), familyOf(address));
  }
  return list;
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return address.includes(":") ? "ipv6" : "ipv4";
}
