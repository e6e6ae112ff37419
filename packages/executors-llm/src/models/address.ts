import { type Preset, presets } from "./presets";

export function isSameAddress(first: string, second: string): boolean {
  const plain = (address: string): string => new URL(address).href.replace(/^([^?#]*)\/$/, "$1");
  return plain(first) === plain(second);
}

export function isHosted(address: string): boolean {
  const known: Preset[] = Object.values(presets);
  return known.some(({ hosted, base_url }) => hosted && base_url && isSameAddress(base_url, address));
}
