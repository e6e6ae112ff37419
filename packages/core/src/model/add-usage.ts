import { setOwn } from "./json";
import type { Usage } from "./run";

export function addUsage(total: Usage | null, more: Usage): Usage {
  const result = { ...total };
  for (const [name, amount] of Object.entries(more)) {
    setOwn(result, name, (Object.hasOwn(result, name) ? (result[name] as number) : 0) + amount);
  }
  return result;
}
