import { FredicaError, type JsonObject } from "@fredica/core";
import { parseExactJson } from "@fredica/core/internal";
import * as z from "zod";

const id = z.union([z.string(), z.number().transform(String)]);
const fields = z.record(z.string(), z.json()) as z.ZodType<JsonObject>;

const port = z
  .looseObject({
    id: id.nullish(),
    name: z.string().nullish(),
    schema: fields.nullish(),
    required: z.boolean().nullish(),
  })
  .refine((given) => given.name || given.id, "Give the port a name or an id");

const node = z.looseObject({
  id,
  type: z.string().min(1),
  position: z.object({ x: z.number(), y: z.number() }).nullish(),
  data: z
    .looseObject({
      label: z.string().nullish(),
      nodeParam: fields.nullish(),
      inputs: z.array(port).nullish(),
      outputs: z.array(port).nullish(),
    })
    .nullish(),
});

const edge = z.looseObject({ source: id, target: id, sourceHandle: id.nullish(), targetHandle: id.nullish() });

const portGraph = z.looseObject({
  name: z.string().nullish(),
  description: z.string().nullish(),
  nodes: z.array(node),
  edges: z.array(edge).nullish(),
});

export type GraphPort = z.infer<typeof port>;
export type GraphNode = z.infer<typeof node>;
export type GraphEdge = z.infer<typeof edge>;

/** Takes the graph or its JSON text. */
export function parsePortGraph(given: unknown): z.infer<typeof portGraph> {
  const { data, error } = portGraph.safeParse(typeof given === "string" ? parseText(given) : given);
  if (!data) throw notAGraph(z.prettifyError(error));
  const seen = new Set<string>();
  for (const { id } of data.nodes) {
    if (seen.has(id)) throw notAGraph(`Two nodes have the id "${id}".`);
    seen.add(id);
  }
  return data;
}

function parseText(text: string): unknown {
  try {
    // Text copied from a web page is indented with no-break spaces. `trim` also takes off a byte order mark.
    return parseExactJson(text.trim().replace(/\n\s+/g, (indent) => indent.replaceAll("\u00a0", " ")));
  } catch (error) {
    throw notAGraph((error as Error).message);
  }
}

function notAGraph(reason: string): FredicaError {
  return new FredicaError("invalid_request", `This is not a port graph that can be imported:\n${reason}`);
}
