import { createClient } from "@fredica/http/client";

export const client = createClient({ baseUrl: new URL("/api", location.href).href });
