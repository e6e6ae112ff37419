import { giveUp, isOnPath, say } from "./commands.mjs";
import { apt, brew } from "./package-managers.mjs";

/** Installs those of the programs that are missing, or gives the command to type and, unless they are optional, ends. */
export function installPrograms(programs, { optional = false } = {}) {
  const findMissing = () => programs.filter((program) => !program.isPresent());
  let missing = findMissing();
  if (missing.length === 0) return;

  const manager = isOnPath("apt-get") ? apt : isOnPath("brew") ? brew : undefined;
  const packages = () => (manager ? missing.flatMap((program) => program[manager.name]) : []);
  if (packages().length > 0 && manager.isPermitted()) {
    say(`Installing with ${manager.name}: ${packages().join(" ")}`);
    manager.install(missing);
    missing = findMissing();
    if (missing.length === 0) return;
  }
  const command =
    packages().length > 0
      ? `Type this, then try again:\n\n  ${manager.advice(packages())}\n`
      : `Install that, then try again. On Debian or Ubuntu:\n\n  ${apt.advice(missing.flatMap((program) => program.apt))}\n`;
  const fix = [command, ...missing.flatMap(({ note }) => note ?? [])].join("\n");
  const names = missing.map(({ name }) => name).join("; ");
  if (optional) say(`Going on without ${names}. If a video turns out to need that: ${fix}`);
  else giveUp(`Missing: ${names}. ${fix}`);
}
