/** What the engine and the packs say to a host, and what the user of the command is told in its place. */
type Fix = readonly [toHosts: RegExp, toUsers: string];

const added = (advice: string): Fix => [
  /( (Add one to `models`|The host application lists|The host can pick) .*)?$/,
  ` ${advice}`,
];

const FIXES: Record<string, readonly Fix[]> = {
  path_outside_roots: [[/the host allows \(its `roots`\)/, "this run may use"], added("Allow it with --allow-path.")],
  host_not_allowed: [added("Allow it with --allow-host.")],
  model_not_found: [added("Models are set by `fredica models save`, FREDICA_MODEL and FREDICA_IMAGE_MODEL.")],
  model_capability_missing: [
    added("List those with `fredica models save --capabilities`, or in FREDICA_MODEL_CAPABILITIES."),
  ],
  speech_model_unavailable: [
    added("FREDICA_TRANSCRIBER can name another model, and FREDICA_TRANSCRIBER_URL a service."),
  ],
  invalid_options: [
    [
      /^`allowedHosts` lists hosts, such as \["(.*?)", "(.*?)"\]/,
      "--allow-host and `allowHosts` take a host, such as $1 or $2",
    ],
  ],
  definition_exists: [[/Set on_conflict to .*/, "Add them as new versions with --replace."]],
  execute_required: [
    [/dry_run: true/, "--dry-run"],
    [/execute: true/, "--execute"],
  ],
  effect_uncertain: [[/with settle/, "with --happened or --not-happened"]],
  start_context_missing: [
    [/Pass a from_run_id or a context that has them/, "Name a run that has them with --from-run"],
  ],
  secret_key_missing: [[/the engine option secretKey/, "FREDICA_ENCRYPTION_KEY, the same on every machine"]],
  secret_key_wrong: [
    [/in secretKey/, "in FREDICA_ENCRYPTION_KEY or the key file"],
    [/secretKey/, "encryption key"],
  ],
  invalid_request: [
    [/^(secrets|schedules|runs|definitions)\.\w+: /, ""],
    [/^target_node_id is/, "--to is"],
    [/^start_node_id is/, "--from is"],
    [/^from_run_id is/, "--from-run is"],
  ],
};

export function withFix<Fault extends { code: string; message: string }>(fault: Fault): Fault {
  const message = fixesFor(fault).reduce((text, [toHosts, toUsers]) => text.replace(toHosts, toUsers), fault.message);
  return { ...fault, message };
}

function fixesFor({ code, message }: { code: string; message: string }): readonly Fix[] {
  if (code === "template_unresolved" && /\bsecrets?\b/.test(message)) {
    return [added("A secret is set by `fredica secrets set`, or FREDICA_SECRET_<NAME>.")];
  }
  if (code === "language_unsupported" && message.startsWith("pocketsphinx")) {
    return [added("Unset FREDICA_TRANSCRIBER to use Whisper.")];
  }
  return Object.hasOwn(FIXES, code) ? (FIXES[code] ?? []) : [];
}
