import type { DefinitionInput, JsonObject } from "@fredica/core";
import { bindingFor, type Source } from "./bindings";
import { type ImportNote, Notes } from "./notes";
import { type GraphEdge, type GraphNode, parsePortGraph } from "./port-graph";
import { findPort, importPorts, type Port } from "./ports";
import { placeholder } from "./template-text";

export interface ImportOptions {
  /** From the graph's node types to task types, such as `{ llm: "LLM_CALL" }`. */
  taskTypes: Readonly<Record<string, string>>;
  /** From each `nodeParam.model` to the id of one of the host's models. */
  models?: Readonly<Record<string, string>>;
  /** Default: the graph's own name. */
  name?: string;
}

interface Task extends Source {
  id: string;
  taskType: string;
  original: GraphNode;
  /** The field of its result that each carried output port stands for. */
  results: Map<Port, string>;
  /** The nodes that it waits for, and what they feed to its input ports. */
  after: Set<Task>;
  feeds: Map<Port, { task: Task; port: Port; field: string }>;
}

type Edge = NonNullable<DefinitionInput["edges"]>[number];

/** Turns a graph of nodes with typed ports into a workflow. `notes` lists all that was not carried over. */
export function importPortGraph(
  graph: unknown,
  options: ImportOptions,
): { definition: DefinitionInput; notes: ImportNote[] } {
  const parsed = parsePortGraph(graph);
  const notes = new Notes();
  notes.dropOthers(parsed, ["name", "description", "nodes", "edges"], "");

  const taskTypes = new Map(Object.entries(options.taskTypes));
  const takenIds = new Set(parsed.nodes.map(({ id }) => id));
  const tasks = new Map(
    parsed.nodes.map((node, index) => [node.id, toTask(node, `nodes[${index}]`, taskTypes, takenIds, notes)]),
  );
  for (const [index, edge] of (parsed.edges ?? []).entries()) connect(edge, `edges[${index}]`, tasks, notes);

  const models = new Map(Object.entries(options.models ?? {}));
  const runInputs = new Map<string, Port>();
  const built = [...tasks.values()].map((task) => build(task, models, runInputs, notes));
  const definition: DefinitionInput = {
    name: options.name || parsed.name || "Imported workflow",
    ...(parsed.description && { description: parsed.description }),
    input_schema: {
      type: "object",
      properties: Object.fromEntries([...runInputs].map(([name, { schema }]) => [name, schema])),
      required: [...runInputs.values()].filter(({ required }) => required).map(({ name }) => name),
    },
    nodes: built.map(({ node }) => node),
    edges: built.flatMap(({ edges }) => edges),
    output: outputOf([...tasks.values()]),
  };
  return { definition, notes: notes.list };
}

function toTask(node: GraphNode, path: string, taskTypes: Map<string, string>, ids: Set<string>, notes: Notes): Task {
  notes.dropOthers(node, ["id", "type", "position", "data"], path);
  notes.dropOthers(node.data ?? {}, ["label", "nodeParam", "inputs", "outputs"], `${path}.data`);

  let id = node.id.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "_").replace(/(?<=^.{180}).+/u, "") || "node";
  if (id !== node.id) {
    for (let count = 2, stem = id; ids.has(id); count++) id = `${stem}_${count}`;
    ids.add(id);
    notes.add("renamed_node", `${path}.id`, `"${node.id}" is not a valid node id, so it is now "${id}".`);
  }
  // Leaving the node out would let the workflow run without a step, so it stays for validation to refuse.
  const taskType = taskTypes.get(node.type) ?? node.type;
  if (!taskTypes.has(node.type)) {
    notes.add(
      "unknown_node_type",
      `${path}.type`,
      `"${node.type}" is not in \`taskTypes\`, and stays as the task type.`,
    );
  }

  const source: Source = {
    path,
    params: node.data?.nodeParam ?? {},
    inputs: importPorts(node.data?.inputs, `${path}.data.inputs`, notes),
    outputs: importPorts(node.data?.outputs, `${path}.data.outputs`, notes),
  };
  const results = new Map<Port, string>();
  for (const port of source.outputs) {
    const field = bindingFor(taskType).outputField(port, source);
    if (field) results.set(port, field);
    else notes.add("dropped_port", port.path, `${taskType} gives nothing that "${port.name}" could hold.`);
  }
  return { ...source, id, taskType, original: node, results, after: new Set(), feeds: new Map() };
}

function connect(edge: GraphEdge, path: string, tasks: Map<string, Task>, notes: Notes): void {
  notes.dropOthers(edge, ["id", "type", "source", "target", "sourceHandle", "targetHandle"], path);
  const [source, target] = [tasks.get(edge.source), tasks.get(edge.target)];
  if (!source || !target) {
    notes.add("dropped_edge", path, `There is no node "${source ? edge.target : edge.source}".`);
    return;
  }
  target.after.add(source);
  if (!edge.sourceHandle && !edge.targetHandle) return;

  const drop = (reason: string) => notes.add("dropped_handles", path, `${reason}, so the edge only orders the nodes.`);
  const [from, to] = [findPort(source.outputs, edge.sourceHandle), findPort(target.inputs, edge.targetHandle)];
  const field = from && source.results.get(from);
  if (!from || !field) drop(`"${edge.source}" gives no output ${JSON.stringify(edge.sourceHandle ?? null)}`);
  else if (!to) drop(`"${edge.target}" has no input ${JSON.stringify(edge.targetHandle ?? null)}`);
  else if (target.feeds.has(to)) drop(`An earlier edge already fills "${to.name}"`);
  else target.feeds.set(to, { task: source, port: from, field });
}

/** A task's node and its incoming edges. An input port that no edge feeds is added to `runInputs`. */
function build(task: Task, models: Map<string, string>, runInputs: Map<string, Port>, notes: Notes) {
  const used = new Set<string>();
  const read = (port: Port, fallback = '""') => {
    used.add(port.name);
    const feed = task.feeds.get(port);
    if (feed) return placeholder("context", [feed.task.id, feed.field]);
    if (!runInputs.get(port.name)?.required) runInputs.set(port.name, port);
    return placeholder("inputs", [port.name], port.required ? undefined : fallback);
  };
  const { template, fields } = bindingFor(task.taskType).payload(task, { notes, models, read });

  const edges: Edge[] = [];
  const unordered = new Set(task.after);
  for (const [port, field] of fields) {
    const { placeholder } = read(port, "null");
    const feed = task.feeds.get(port);
    if (feed) {
      edges.push({
        source_node_id: feed.task.id,
        source_handle: feed.field,
        target_node_id: task.id,
        target_handle: field,
      });
      unordered.delete(feed.task);
    } else if (field !== port.name) {
      // A declared port takes the run input of its own name by itself.
      template[field] = placeholder;
    }
  }
  for (const { id } of unordered) edges.push({ source_node_id: id, target_node_id: task.id });
  for (const { name, path } of task.inputs) {
    if (!used.has(name)) notes.add("dropped_port", path, `${task.taskType} cannot take what "${name}" holds.`);
  }

  const { data, position } = task.original;
  const outputs = new Map([...task.results].map(([{ schema }, name]) => [name, { name, schema }]));
  const node: DefinitionInput["nodes"][number] = {
    id: task.id,
    type: "TASK",
    task_type: task.taskType,
    ...(data?.label && { label: data.label }),
    ...(position && { position }),
    payload_tpl: template,
    inputs: [...fields].map(([{ schema, required }, name]) => ({ name, schema, required })),
    outputs: [...outputs.values()],
  };
  return { node, edges };
}

/** Every file, and every other output that no edge reads. */
function outputOf(tasks: Task[]): JsonObject {
  const consumed = new Set(tasks.flatMap(({ feeds }) => [...feeds.values()].map(({ port }) => port)));
  const output = new Map<string, string>();
  for (const { id, results } of tasks) {
    for (const [port, field] of results) {
      if (consumed.has(port) && port.holds !== "image" && port.holds !== "file") continue;
      const key = output.has(port.name) ? `${id}.${port.name}` : port.name;
      output.set(key, placeholder("context", [id, field], "null").placeholder);
    }
  }
  return Object.fromEntries(output);
}
