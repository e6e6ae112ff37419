import * as z from "zod";

export const capability = z.enum(["STREAMING", "JSON_SCHEMA", "VISION", "FUNCTION_CALLING", "MCP", "LONG_CONTEXT"]);

export type Capability = z.infer<typeof capability>;
