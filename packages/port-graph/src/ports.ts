import type { JsonObject } from "@fredica/core";
import type { Notes } from "./notes";
import type { GraphPort } from "./port-graph";

const JSON_TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];

export interface Port {
  id: string | undefined;
  name: string;
  path: string;
  schema: JsonObject;
  required: boolean;
  holds: "text" | "image" | "file" | "data";
}

export function importPorts(given: GraphPort[] | null | undefined, listPath: string, notes: Notes): Port[] {
  const names = new Set<string>();
  return (given ?? []).flatMap((port, index): Port[] => {
    const path = `${listPath}[${index}]`;
    const name = port.name || String(port.id);
    if (names.has(name)) {
      notes.add("dropped_port", path, `An earlier port is also named "${name}".`);
      return [];
    }
    names.add(name);
    notes.dropOthers(port, ["id", "name", "schema", "required"], path);
    const typed = importSchema(port.schema ?? {}, `${path}.schema`, notes);
    return [{ id: port.id ?? undefined, name, path, required: port.required ?? false, ...typed }];
  });
}

function importSchema(given: JsonObject, path: string, notes: Notes): Pick<Port, "schema" | "holds"> {
  // `value` is where some editors keep a port's binding; it is no part of JSON Schema.
  const { type, fileType, value, ...rest } = given;
  if (type === "file") {
    notes.dropOthers({ value, ...rest }, [], path);
    return {
      schema: { type: "object", properties: { path: { type: "string" } }, required: ["path"] },
      holds: (fileType ?? "image") === "image" ? "image" : "file",
    };
  }
  const known = type != null && [type].flat().every((name) => JSON_TYPES.includes(String(name)));
  notes.dropOthers({ value, fileType, type }, known ? ["type"] : [], path);
  return { schema: known ? { type, ...rest } : rest, holds: (type ?? "string") === "string" ? "text" : "data" };
}

/** An edge's handle is a port's id, or else its name. With no handle, it means no port. */
export function findPort(ports: Port[], handle: string | null | undefined): Port | undefined {
  if (handle == null) return undefined;
  return ports.find(({ id }) => id === handle) ?? ports.find(({ name }) => name === handle);
}
