/** The engine and the packs tell a host which option to set. These tell the user how the command sets it. */
const FIXES: Record<string, string> = {
  path_outside_roots: "Allow it with --allow-path.",
  host_not_allowed: "Allow it with --allow-host.",
  model_not_found: "Models are set by `fredica models save`, FREDICA_MODEL and FREDICA_IMAGE_MODEL.",
  model_capability_missing: "List those with `fredica models save --capabilities`, or in FREDICA_MODEL_CAPABILITIES.",
  transcriber_missing: "Set FREDICA_TRANSCRIBER_URL, or for English `apt install pocketsphinx pocketsphinx-en-us`.",
  language_unsupported: "A speech service is set by FREDICA_TRANSCRIBER_URL.",
  execute_required: "Add --dry-run or --execute.",
  secret_key_wrong: "The command's keys are in FREDICA_ENCRYPTION_KEY, or else encryption.key in the data folder.",
};
const ADVICE_TO_HOSTS = / (Add one to `models`|The host application lists|The host can pick|The host picks) .*/;

const NO_KEY =
  "Stored secrets need FREDICA_ENCRYPTION_KEY, with the same value on every machine. Make one with `openssl rand -hex 32`.";

/** The request's fields that the command's flags fill. */
const FLAGS: Record<string, string> = { target_node_id: "--to", start_node_id: "--from", from_run_id: "--from-run" };

export function withFix<Fault extends { code: string; message: string }>(fault: Fault): Fault {
  if (fault.code === "invalid_request") {
    return { ...fault, message: fault.message.replace(/^\w+_id(?= is )/, (field) => FLAGS[field] ?? field) };
  }
  if (fault.code === "secret_key_missing") return { ...fault, message: NO_KEY };
  const isSecret = fault.code === "template_unresolved" && /\bsecrets?\b/.test(fault.message);
  if (fault.code === "language_unsupported" && fault.message.includes("is not a language")) return fault;
  const fix = isSecret ? "A secret is set by `fredica secrets set`, or FREDICA_SECRET_<NAME>." : FIXES[fault.code];
  return fix ? { ...fault, message: `${fault.message.replace(ADVICE_TO_HOSTS, "")} ${fix}` } : fault;
}
