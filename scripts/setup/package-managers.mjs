import { attempt, outputOf } from "./commands.mjs";

const isRoot = () => process.getuid?.() === 0;

/**
 * Runs the rest of its arguments while the file $1 holds $2. A shell does it, so that the file goes even after Ctrl-C. The
 * folders that it makes are a package's own, which all must be able to read.
 */
const WITH_FILE = `file=$1 text=$2; shift 2; umask 022
trap 'rm -f "$file"' EXIT; trap 'exit 130' HUP INT TERM
mkdir -p "$(dirname "$file")" && echo "$text" > "$file" && "$@"`;

// Ubuntu's needrestart would otherwise restart the machine's services.
const UNATTENDED = ["env", "DEBIAN_FRONTEND=noninteractive", "NEEDRESTART_MODE=l"];

function aptGet(args, settings = {}) {
  const wrappers = Object.entries(settings).flatMap((setting) => ["sh", "-c", WITH_FILE, "sh", ...setting]);
  // `sudo -n` never asks for a password.
  const [command, ...prefix] = [...(isRoot() ? [] : ["sudo", "-n"]), ...UNATTENDED, ...wrappers];
  return attempt(command, [...prefix, "apt-get", "-o", "DPkg::Lock::Timeout=120", ...args], { quiet: true });
}

function aptInstall(programs) {
  const settings = Object.assign({}, ...programs.map(({ aptSettings }) => aptSettings));
  // Without --no-remove, --yes would also agree to remove whatever conflicts.
  const options = ["--yes", "--no-remove", "--no-install-recommends"];
  return aptGet(["install", ...options, ...programs.flatMap((program) => program.apt)], settings);
}

export const apt = {
  name: "apt",
  advice(packages) {
    const aptGet = `${isRoot() ? "" : "sudo "}apt-get`;
    return `${aptGet} update && ${aptGet} install ${packages.join(" ")}`;
  },
  isPermitted: () => isRoot() || outputOf("sudo", ["-n", "true"]) !== undefined,
  install(programs) {
    // One broken source fails the update, and the packages may come from another.
    aptGet(["update"]);
    // apt installs nothing if this release lacks one of the packages.
    if (!aptInstall(programs) && programs.length > 1) for (const program of programs) aptInstall([program]);
  },
};

export const brew = {
  name: "brew",
  advice: (packages) => `brew install ${packages.join(" ")}`,
  isPermitted: () => !isRoot(),
  install: (programs) => attempt("brew", ["install", ...programs.flatMap((program) => program.brew)]),
};
