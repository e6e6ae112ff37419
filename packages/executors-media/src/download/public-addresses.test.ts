import { expect, it } from "vitest";
import { isPublicAddress, publicAddressesOf } from "./public-addresses";

it("tells the open internet from everything else", () => {
  const open = "1.2.3.4 100.128.0.1 172.32.0.1 223.255.255.254 5.6.8.1 2a00:1::1".split(" ");
  const closed = `0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.7.7 172.31.255.255 192.168.1.1 198.19.0.1 224.0.0.1
    255.255.255.255 :: ::1 ::ffff:127.0.0.1 ::ffff:a00:1 64:ff9b::a00:1 2002:a00:1:: 2001::1 fd00::1 fe80::1%eth0 ff02::1
    5.6.7.200 2a00:2::99 localhost`.split(/\s+/);
  const ownNetworks = ["5.6.7.8/24", "2a00:2::5/64"];
  expect([...open, ...closed].filter((address) => isPublicAddress(address, ownNetworks))).toEqual(open);
});

it.each(["localhost", "127.0.0.1", "[::1]"])("finds no public address for %s", async (name) => {
  expect(await publicAddressesOf(name)).toEqual([]);
});
