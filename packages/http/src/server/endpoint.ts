import { type EngineApi, FredicaError } from "@fredica/core";
import * as z from "zod";
import type { Route } from "../routes/route";
import type { RouteGroup } from "./route-group";

export type Fields = Record<string, unknown>;

/** A route, joined to its schema and its method. */
export class Endpoint {
  /** A request as it travels: the method's arguments and options in one object. */
  readonly request: z.ZodObject;
  private readonly takesOptions: boolean;
  private readonly ownerPath: readonly string[];
  private readonly method: string;

  constructor(
    readonly call: string,
    readonly route: Route,
    private readonly group: RouteGroup,
  ) {
    const { args = [], renamed = {} } = route;
    const schema = group.requests[call];
    const own: z.ZodRawShape = schema instanceof z.ZodObject ? schema.shape : {};
    const options = Object.entries(own)
      .filter(([name]) => !(route.kind && name === "signal"))
      .map(([name, field]) => [renamed[name] ?? name, field] as const);
    const shape = Object.fromEntries([...args.map((name) => [name, z.string()] as const), ...options]);
    const isOpen =
      schema !== undefined && !(schema instanceof z.ZodObject && schema.def.catchall instanceof z.ZodNever);
    this.request = isOpen ? z.looseObject(shape) : z.strictObject(shape);
    this.takesOptions = isOpen || route.kind !== undefined || options.some(([name]) => !args.includes(name));
    const path = call.split(".");
    this.method = path.pop() as string;
    this.ownerPath = path;
  }

  /** The id of what a request is about. */
  subjectId(fields: Fields): string | undefined {
    const id = fields[this.route.subject ?? this.route.args?.[0] ?? "id"];
    return typeof id === "string" ? id : undefined;
  }

  invoke(engine: EngineApi, fields: Fields, signal?: AbortSignal): unknown {
    const { args: leading = [], renamed = {} } = this.route;
    const args = leading.map((name) => fields[name]);
    const nameOf = (alias: string): string => Object.keys(renamed).find((name) => renamed[name] === alias) ?? alias;
    const others = Object.keys(fields).filter((name) => !leading.includes(name));
    const options: Fields = Object.fromEntries(others.map((name) => [nameOf(name), fields[name]]));
    if (signal) options.signal = signal;
    if (this.takesOptions) args.push(options);
    else this.refuseAny(options);

    let owner = this.group.api(engine) as Fields;
    for (const name of this.ownerPath) owner = owner[name] as Fields;
    return (owner[this.method] as (...args: unknown[]) => unknown)(...args);
  }

  private refuseAny(options: Fields): void {
    const [extra] = Object.keys(options);
    if (extra === undefined) return;
    const known = this.route.args?.join(", ") ?? "none";
    throw new FredicaError(
      "invalid_request",
      `${this.call}: ${JSON.stringify(extra)} is not a field. It takes ${known}.`,
    );
  }
}

export function endpointsOf(groups: readonly RouteGroup[]): Endpoint[] {
  const names = new Set<string>();
  return groups.flatMap((group) =>
    Object.entries(group.routes).map(([call, route]) => {
      if (names.has(route.name))
        throw new FredicaError("invalid_options", `Two routes are named ${route.name}. Rename one.`);
      names.add(route.name);
      return new Endpoint(call, route, group);
    }),
  );
}
