// Shorthands for writing definitions. tasks.ts says what the task types do.
const taskOf =
  (task_type) =>
  (id, payload_tpl = {}, more = {}) => ({ id, type: "TASK", task_type, payload_tpl, ...more });

export const echo = taskOf("ECHO");
export const fail = taskOf("FAIL");
export const hold = taskOf("HOLD");
export const task = (id, task_type, payload_tpl = {}, more = {}) => taskOf(task_type)(id, payload_tpl, more);
export const when = (id, condition_expr, more = {}) => ({ id, type: "CONDITION", condition_expr, ...more });
export const merge = (id, payload_tpl?, more = {}) => ({ id, type: "MERGE", payload_tpl, ...more });
export const slot = (id, sub_def_id, more = {}) => ({ id, type: "SUB_WORKFLOW", sub_def_id, ...more });
export const port = (name, type, required?) => ({ name, schema: { type }, required });

/** "a>b" is an edge, "c:yes>b" has a condition key, "a!>b" is an on_error edge, and "a.out>b.in" joins two ports. */
function edgeOf(text) {
  const [, source_node_id, source_handle, condition_key, bang, target_node_id, target_handle] =
    /^([^.:!>]+)(?:\.([^:!>]+))?(?::([^!>]+))?(!)?>([^.]+)(?:\.(.+))?$/.exec(text);
  return { source_node_id, target_node_id, source_handle, target_handle, condition_key, on_error: bang && true };
}

export function flow(nodes, wiring = "", more = {}) {
  const edges = wiring.split(/\s+/).filter(Boolean).map(edgeOf);
  return JSON.parse(JSON.stringify({ name: "Test", nodes, edges, ...more }));
}

export const media = flow(
  [
    echo("download", { path: "v.flv" }),
    echo("transcode", { from: "%context.download.path%" }),
    echo("extract", { from: "%context.download.path%" }),
    echo("transcribe"),
    merge("both"),
    echo("burn", { video: "%context.transcode.from%" }),
  ],
  "download>transcode download>extract extract>transcribe transcode>both transcribe>both both>burn",
);

export const analysis = flow(
  [
    echo("analyze", { lang: "%inputs.lang%" }),
    when("pick", 'ctx.analyze.lang === "zh" ? "zh" : "en"'),
    echo("zh", { srt: "字幕" }),
    echo("en", { srt: "subs" }),
  ],
  "analyze>pick pick:zh>zh pick:en>en",
  { id: "analysis" },
);

export const analyse = (id, lang, more = {}) =>
  slot(id, "analysis", { input_mapping: { lang }, output_mapping: { srt: "%sub.zh.srt ?? sub.en.srt%" }, ...more });

export const ask = (id, more = {}) => ({ id, type: "WAIT", ...more });
export const sleep = (id, delay_ms) => ({ id, type: "WAIT", delay_ms });
