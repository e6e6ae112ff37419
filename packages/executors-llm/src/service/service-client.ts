import { buffer, text } from "node:stream/consumers";
import { TaskError } from "@fredica/core";
import { parseJson } from "@fredica/core/internal";
import { failure } from "../failure";
import type { Model } from "../models/model";
import { quote } from "./quote";
import { serviceError } from "./service-error";

const MAX_REPLY_BYTES = 128 * 2 ** 20;
const END_GRACE_MS = 100;

export interface ServiceOptions {
  /** How long a service may send nothing at all. Default 300,000, which is also where Node's `fetch` gives up. */
  idleTimeoutMs?: number;
  /** How long one request may take, however many keep-alives come. Default 1,800,000. */
  timeoutMs?: number;
  /** Replaces the global `fetch`, for example to go through a proxy. */
  fetch?: (url: URL, init: RequestInit) => Promise<Response>;
}

/** A reply with a successful status. Reading `body` fails with a `TaskError`, or with the reason of a cancel. */
export interface Reply {
  contentType: string;
  body: AsyncIterable<Uint8Array>;
  /** Says that nothing more is wanted. The server has a moment to end, so that the connection can be used again. */
  expectEnd(): void;
}

/** HTTP for one attempt on one model: its key, its deadlines, and failures that name their cause. */
export class ServiceClient {
  constructor(
    private readonly model: Model,
    private readonly options: ServiceOptions,
    private readonly signal: AbortSignal,
  ) {}

  post<Result>(path: string, body: object, read: (reply: Reply) => Promise<Result>): Promise<Result> {
    const { model } = this;
    const url = new URL(model.base_url);
    url.pathname = url.pathname.replace(/(\/chat\/completions|\/images\/generations)?\/*$/, "") + path;
    const headers = new Headers({ "content-type": "application/json" });
    if (model.api_key) headers.set("authorization", `Bearer ${model.api_key}`);
    for (const [name, value] of Object.entries(model.headers ?? {})) headers.set(name, value);
    // On a redirect `fetch` drops only `authorization`: a key in another header, and the prompt, would follow.
    const init: RequestInit = { method: "POST", headers, body: JSON.stringify(body), redirect: "manual" };
    return this.#exchange(url, init, async (response, reply) => {
      if (response.ok) return read(reply);
      if (response.status < 400) {
        const target = quote(response.headers.get("location") ?? "another address", model);
        throw failure("llm_redirected", `Model "${model.id}" redirects to ${target}. Correct its base_url.`);
      }
      // The status says enough when the rest of an error does not arrive.
      const said = await text(reply.body).catch(() => "");
      throw serviceError(model, parseJson(said) ?? said, response);
    });
  }

  /** Fetches a file that the service pointed to, sending neither the key nor the model's headers. */
  download(url: URL): Promise<Buffer> {
    return this.#exchange(url, {}, (response, reply) => {
      if (response.ok) return buffer(reply.body);
      throw failure("llm_bad_response", `Model "${this.model.id}" gave a link that answers ${response.status}.`);
    });
  }

  async #exchange<Result>(
    url: URL,
    init: RequestInit,
    read: (response: Response, reply: Reply) => Promise<Result>,
  ): Promise<Result> {
    const { model, signal } = this;
    const { idleTimeoutMs = 300_000, timeoutMs = 1_800_000, fetch = globalThis.fetch } = this.options;
    signal.throwIfAborted();
    const connection = new AbortController();
    const cancel = () => connection.abort(signal.reason);
    const expire = (what: string) => connection.abort(failure("llm_timeout", `Model "${model.id}" ${what}.`));
    const idle = setTimeout(expire, idleTimeoutMs, `sent nothing for ${idleTimeoutMs} ms (idleTimeoutMs)`);
    let deadline = setTimeout(expire, timeoutMs, `had not finished after ${timeoutMs} ms (timeoutMs)`);
    const expectEnd = () => {
      clearTimeout(deadline);
      deadline = setTimeout(expire, END_GRACE_MS, "left its connection open");
    };
    signal.addEventListener("abort", cancel);

    const explain = (error: unknown, code: "llm_unavailable" | "llm_incomplete", what: string): unknown => {
      if (connection.signal.aborted) return connection.signal.reason;
      if (error instanceof TaskError) return error;
      const { code: systemCode = "", message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      const silent = /^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(systemCode);
      return failure(
        silent ? "llm_timeout" : code,
        `Model "${model.id}" ${what}: ${quote(message || systemCode, model)}`,
      );
    };

    async function* watch(response: Response): AsyncIterable<Uint8Array> {
      let bytes = 0;
      try {
        for await (const chunk of response.body ?? []) {
          idle.refresh();
          bytes += chunk.length;
          if (bytes > MAX_REPLY_BYTES) {
            throw failure("limit_exceeded", `Model "${model.id}" sent more than ${MAX_REPLY_BYTES / 2 ** 20} MiB.`);
          }
          yield chunk;
        }
      } catch (error) {
        throw explain(error, "llm_incomplete", "broke off its reply");
      }
    }

    try {
      const response = await fetch(url, { ...init, signal: connection.signal }).catch((error: unknown) => {
        throw explain(error, "llm_unavailable", "did not answer");
      });
      idle.refresh();
      const contentType = response.headers.get("content-type") ?? "";
      return await read(response, { contentType, body: watch(response), expectEnd });
    } catch (error) {
      connection.abort();
      throw error;
    } finally {
      clearTimeout(idle);
      clearTimeout(deadline);
      signal.removeEventListener("abort", cancel);
      signal.throwIfAborted();
    }
  }
}
