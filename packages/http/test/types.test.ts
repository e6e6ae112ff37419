import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const at = (path) => new URL(path, import.meta.url);
const { dependencies, peerDependencies, peerDependenciesMeta } = JSON.parse(readFileSync(at("../package.json")));

function isInstalled(specifier) {
  if (specifier.startsWith(".")) return existsSync(at(`../dist/${specifier.replace(/\.(c?)js$/, ".d.$1ts")}`));
  const [name] = /^(@[^/]+\/)?[^/]+/.exec(specifier);
  return (
    name.startsWith("node:") || (name in { ...dependencies, ...peerDependencies } && !peerDependenciesMeta?.[name])
  );
}

// A strict host compiles these too, and an import that it lacks is an error there.
test.each(["index.d.ts", "index.d.cts", "client.d.ts", "client.d.cts"])(
  "%s imports only what comes with it",
  (file) => {
    const imports = readFileSync(at(`../dist/${file}`), "utf8").matchAll(/^(?:import|export) (?:.* from )?'(.+)';$/gm);
    const specifiers = [...imports].map(([, specifier]) => specifier);
    expect(specifiers).toContain("@fredica/core");
    expect(specifiers.filter((specifier) => !isInstalled(specifier))).toEqual([]);
  },
);
