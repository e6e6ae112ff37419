import { FredicaError } from "@fredica/core/model";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import type { Route } from "../routes/route";
import { failureOf, foreignAnswer, Setback } from "./failures";
import type { Exchange, Fields, Transport } from "./transport";

/** The items of a stream. After a broken connection it goes on from the last numbered one that it gave. */
export async function* follow(
  transport: Transport,
  route: Route,
  fields: Fields,
  signal?: AbortSignal,
): AsyncGenerator<unknown, void, undefined> {
  let { after } = fields;
  for (let failures = 1; ; failures++) {
    try {
      const exchange = await transport.open(route, { ...fields, after }, signal);
      for await (const messages of read(exchange)) {
        for (const { event, id, data } of messages) {
          signal?.throwIfAborted();
          if (event === "end") return;
          if (event === "failure") throw failureOf(JSON.parse(data).status, data, exchange.url);
          after = id ?? after;
          failures = 1;
          yield JSON.parse(data);
        }
      }
      return;
    } catch (error) {
      await transport.recover(error, failures, route, signal);
    }
  }
}

/** Gives the messages of each chunk. It ends only if there is nothing to follow. */
async function* read({ url, response, guard, close }: Exchange): AsyncGenerator<EventSourceMessage[]> {
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  try {
    if (response.status === 204) return;
    if (!response.body || !response.headers.get("content-type")?.startsWith("text/event-stream")) {
      throw foreignAnswer(response.status, await guard(() => response.text()), url);
    }
    const chunks = response.body.getReader();
    reader = chunks;
    const decoder = new TextDecoder();
    const messages: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (message) => messages.push(message) });
    for (;;) {
      const { done, value } = await guard(() => chunks.read());
      if (done) throw new Setback(new FredicaError<string>("server_unreachable", `${url} broke off its events.`));
      parser.feed(decoder.decode(value, { stream: true }));
      yield messages.splice(0);
    }
  } finally {
    close();
    reader?.cancel().catch(() => {});
  }
}
