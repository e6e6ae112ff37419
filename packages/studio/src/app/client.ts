import { createClient, type FredicaClient } from "@fredica/http/client";

const server = createClient({ baseUrl: new URL("/api", location.href).href });

/** `fredica run FILE` keeps a copy of the file under such an id, and would overwrite any edit to it. */
const isCopyOfFile = (id: string): boolean => id.startsWith("file:");

export const client: FredicaClient = {
  ...server,
  definitions: {
    ...server.definitions,
    async list(query) {
      const page = await server.definitions.list(query);
      return { ...page, items: page.items.filter(({ id }) => !isCopyOfFile(id)) };
    },
  },
};
