/** The two sides of `name=value`. JSON is no pair, even with an equals sign in it. */
export function splitPair(pair: string): [name: string, value: string] | undefined {
  const [, name, value = ""] = /^(?!\s*\{)([^=]+)=(.*)$/s.exec(pair) ?? [];
  return name === undefined ? undefined : [name, value];
}
