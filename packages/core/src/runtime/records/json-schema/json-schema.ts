import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { JsonSchema } from "../../../model/json";
import { withNumericBounds } from "../../../model/numeric-bounds";
import type { SchemaCheck } from "./problems";

const MAX_SCHEMA_LENGTH = 1024 * 1024;
const MAX_CACHED_CHECKS = 256;

/** By schema text. */
const checks = new LRUCache<string, SchemaCheck>({
  max: MAX_CACHED_CHECKS,
  maxSize: MAX_SCHEMA_LENGTH,
  sizeCalculation: (_check, key) => key.length,
});

let compiler: typeof import("./compiler") | undefined;

interface CompileOptions {
  /** The check fills defaults into the value in place. */
  applyDefaults?: boolean;
}

/** Compiles a schema that may come from anyone, and rejects if it is not valid. */
export async function compileJsonSchema(schema: JsonSchema, options?: CompileOptions): Promise<SchemaCheck> {
  return (await loadSchemaCompiler())(schema, options);
}

/** The same as a function that throws, for a caller with many schemas. */
export async function loadSchemaCompiler(): Promise<(schema: JsonSchema, options?: CompileOptions) => SchemaCheck> {
  if (!compiler) {
    compiler = await import("./compiler");
    // Loading ajv takes tens of milliseconds, and so does its first schema.
    await setImmediate();
  }
  const { compile } = compiler;
  return (schema, { applyDefaults = false } = {}) => {
    const text = JSON.stringify(withNumericBounds(schema));
    if (text.length > MAX_SCHEMA_LENGTH) {
      throw new Error(`The schema is too large: it has ${text.length} characters, and may have ${MAX_SCHEMA_LENGTH}.`);
    }
    const key = `${applyDefaults}${text}`;
    const known = checks.get(key);
    if (known) return known;
    const check = compile(text, applyDefaults);
    checks.set(key, check);
    return check;
  };
}
