import type { JsonPath } from "@fredica/core";

export interface ParsedText {
  value: unknown;
  /** Where each part of the value is written. Only a file with a problem needs it. */
  outline(): Place;
}

export interface Place {
  /** For a field, that of its name. */
  offset: number;
  /** By name or index. */
  parts?: ReadonlyMap<string, Place> | undefined;
}

/** Where `path` is written or, if it is not, the nearest thing that holds it. */
export function offsetOf(root: Place, path: JsonPath): number {
  let place = root;
  for (const key of path) {
    const part = place.parts?.get(`${key}`);
    if (!part) break;
    place = part;
  }
  return place.offset;
}
