import pg from "pg";

/** BullMQ borrows a client with no listener for its errors, so a connection that broke then would end the process. */
export class QuietClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on("error", () => {});
  }
}

type Callback = (error: unknown, result?: pg.QueryResult) => void;

/**
 * The class of the clients in BullMQ's pool. BullMQ finds its schema through the `options` of the connection, which a
 * pooler refuses or drops, so each statement here gets a transaction that sets it.
 */
export function clientInSchema(schema: string): typeof pg.Client {
  // A job that a crash of the server undoes is only a lost job, so none waits for the disk.
  const begin = `begin isolation level read committed; set local synchronous_commit = off;
    set local search_path = ${pg.escapeIdentifier(schema)}`;

  return class extends QuietClient {
    constructor(config?: pg.ClientConfig) {
      super({ ...config, options: undefined, pipeline: true } as pg.ClientConfig);
    }

    override query = ((text: string, values?: unknown[], callback?: Callback) => {
      const answers = Promise.all([super.query(begin), super.query(text, values), super.query("commit")]);
      const result = answers.then(([, answer]) => answer);
      return callback ? void result.then((answer) => callback(undefined, answer), callback) : result;
    }) as pg.Client["query"];
  } as typeof pg.Client;
}
