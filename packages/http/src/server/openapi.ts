import { FredicaError, type JsonObject } from "@fredica/core";
import * as z from "zod";
import type { Endpoint } from "./endpoint";
import type { RouteGroup } from "./route-group";

const errorSchema = z.object({
  error: z.string().describe("A stable code, such as run_not_found"),
  message: z.string(),
  details: z.record(z.string(), z.unknown()),
});

const reference = (name: string): JsonObject => ({ $ref: `#/components/schemas/${name}` });
const content = (schema: JsonObject, type = "application/json"): JsonObject => ({ [type]: { schema } });

/** An OpenAPI 3.1 document. Its paths are relative to the place that it is served from. */
export function describeApi(groups: readonly RouteGroup[], endpoints: readonly Endpoint[]): JsonObject {
  const answers: Record<string, z.ZodType> = Object.assign(
    { Error: errorSchema },
    ...groups.map((group) => group.answers),
  );
  const bodies = endpoints
    .filter(({ route }) => route.method === "POST")
    .map((each) => [bodyName(each), each.request] as const);
  const schemas = { ...components(Object.entries(answers), "output"), ...components(bodies, "input") };
  return {
    openapi: "3.1.0",
    info: { title: "Fredica", version: "1", description: "Workflows, runs, schedules, secrets and saved models." },
    servers: [{ url: "." }],
    paths: Object.fromEntries(
      endpoints.map((each) => [`/${each.route.name}`, { [each.route.method.toLowerCase()]: operation(each, schemas) }]),
    ),
    components: { schemas },
  };
}

function operation(endpoint: Endpoint, schemas: JsonObject): JsonObject {
  const { call, route } = endpoint;
  const responses: JsonObject = {};
  if (route.answer === undefined) {
    responses[204] = { description: "Done" };
  } else if (route.kind === "stream") {
    const description = 'Server-sent events, each with this JSON as its data. The last is named "end" or "failure"';
    responses[200] = { description, content: content(answerSchema(route.answer, schemas), "text/event-stream") };
    responses[204] = { description: "Nothing more will come" };
  } else {
    responses[200] = { description: "The answer", content: content(answerSchema(route.answer, schemas)) };
  }
  if (route.kind === "wait") responses[202] = { description: "Not yet. Ask again" };
  responses.default = { description: "A failure", content: content(reference("Error")) };
  return {
    operationId: call,
    summary: route.summary,
    tags: [call.split(".")[0] as string],
    "x-action": route.action,
    ...(route.method === "POST"
      ? { requestBody: { required: true, content: content(reference(bodyName(endpoint))) } }
      : { parameters: parameters(endpoint) }),
    responses,
  };
}

function parameters({ request, route }: Endpoint): JsonObject[] {
  const { properties = {}, required = [] } = z.toJSONSchema(request, { io: "input", unrepresentable: "any" });
  const query = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema: schema as JsonObject,
  }));
  if (route.kind !== "stream") return query;
  return [
    ...query,
    { name: "Last-Event-ID", in: "header", description: "Replaces after", schema: { type: "integer" } },
  ];
}

function answerSchema(answer: string, schemas: JsonObject): JsonObject {
  if (answer.endsWith("[]")) return { type: "array", items: answerSchema(answer.slice(0, -2), schemas) };
  const paged = /^Page<(.+)>$/.exec(answer)?.[1];
  if (paged) {
    const properties = { items: answerSchema(`${paged}[]`, schemas), next_cursor: { type: ["string", "null"] } };
    return { type: "object", properties, required: Object.keys(properties) };
  }
  if (answer in schemas) return reference(answer);
  throw new FredicaError("invalid_options", `A route answers with ${answer}, which no group has in its answers.`);
}

function bodyName({ route }: Endpoint): string {
  return `${route.name.replace(/Route$/, "")}Request`;
}

function components(named: readonly (readonly [string, z.ZodType])[], io: "input" | "output"): JsonObject {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of named) registry.add(schema, { id });
  // Zod gathers recursive schemas under "__shared", and inputs and outputs must not share that name.
  const nameOf = (id: string): string => (id === "__shared" ? `Shared_${io}` : id);
  const { schemas } = z.toJSONSchema(registry, {
    io,
    unrepresentable: "any",
    uri: (id) => `#/components/schemas/${nameOf(id)}`,
    // An answer may gain fields, which a generated client must not refuse.
    override: ({ jsonSchema }) => {
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  const text = JSON.stringify(Object.entries(schemas).map(([id, { $schema, $id, ...schema }]) => [nameOf(id), schema]));
  return Object.fromEntries(JSON.parse(text.replaceAll(`${nameOf("__shared")}#/`, `${nameOf("__shared")}/`)));
}
