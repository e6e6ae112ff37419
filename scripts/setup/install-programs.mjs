import { dirname } from "node:path";
import { attempt, giveUp, isOnPath, outputOf, say } from "./commands.mjs";

const isRoot = process.getuid?.() === 0;

const apt = {
  name: "apt",
  advice: (packages) => `sudo apt-get update && sudo apt-get install ${packages.join(" ")}`,
  // `sudo -n` never asks for a password.
  isPermitted: () => isRoot || outputOf("sudo", ["-n", "true"]) !== undefined,
  install(packages, programs) {
    const [command, ...prefix] = [...(isRoot ? [] : ["sudo", "-n"]), "env", "DEBIAN_FRONTEND=noninteractive"];
    const asRoot = (args, input) => attempt(command, [...prefix, ...args], { quiet: true, input });
    const aptGet = (...args) => asRoot(["apt-get", "-o", "DPkg::Lock::Timeout=120", ...args]);
    const settings = programs.flatMap(({ aptSettings = {} }) => Object.entries(aptSettings));
    // One broken source fails the update, and the packages may come from another.
    aptGet("update");
    for (const [file, text] of settings) if (asRoot(["mkdir", "-p", dirname(file)])) asRoot(["tee", file], text);
    aptGet("install", "--yes", "--no-install-recommends", ...packages);
    for (const [file] of settings) asRoot(["rm", "-f", file]);
  },
};

const brew = {
  name: "brew",
  advice: (packages) => `brew install ${packages.join(" ")}`,
  isPermitted: () => !isRoot,
  install: (packages) => attempt("brew", ["install", ...packages]),
};

/** Installs those of the programs that are missing, or gives the command to type and, unless they are optional, ends. */
export function installPrograms(programs, { optional = false } = {}) {
  const findMissing = () => programs.filter((program) => !program.isPresent());
  let missing = findMissing();
  if (missing.length === 0) return;

  const manager = isOnPath("apt-get") ? apt : isOnPath("brew") ? brew : undefined;
  const packages = () => (manager ? missing.flatMap((program) => program[manager.name]) : []);
  if (packages().length > 0 && manager.isPermitted()) {
    say(`Installing with ${manager.name}: ${packages().join(" ")}`);
    manager.install(packages(), missing);
    missing = findMissing();
    if (missing.length === 0) return;
  }
  const fix =
    packages().length > 0
      ? `Type this, then try again:\n\n  ${manager.advice(packages())}\n`
      : `Install that, then try again. On Debian or Ubuntu:\n\n  ${apt.advice(missing.flatMap((program) => program.apt))}\n`;
  const names = missing.map(({ name }) => name).join("; ");
  if (optional) say(`Going on without ${names}. If this video turns out to need that: ${fix}`);
  else giveUp(`Missing: ${names}. ${fix}`);
}
