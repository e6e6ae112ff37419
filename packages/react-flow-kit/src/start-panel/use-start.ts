import { getOwn, type Json, type JsonObject } from "@fredica/core/model";
import { useRef, useState } from "react";
import type { CheckedForm } from "../form/use-checked-form";
import { type Action, useAction } from "../provider/resources";
import { newRequestId } from "../ui/request-id";

/** The part of a start request that is the same for a workflow and a network. */
interface StartRequest {
  inputs: JsonObject;
  dry_run?: true;
  mocks?: Record<string, JsonObject>;
  execute?: true;
}

export interface Starting extends Action<{ isDry: boolean }> {
  /** A real run needs the user's consent. The server may be the first to say so. */
  isGuarded: boolean;
  mocks: Json | undefined;
  setMocks(mocks: Json | undefined): void;
  /** Why the server refused the mocks. It is not in `error`. */
  mocksFault: string | undefined;
}

/** Gives a function that adds a `request_id`: the same one to the same request, so that a lost answer starts nothing twice. */
function useRequestIds(): {
  once<Request extends object>(request: Request): Request & { request_id: string };
  forget(): void;
} {
  const last = useRef({ body: "", request_id: "" });
  return {
    once(request) {
      const body = JSON.stringify(request);
      if (last.current.body !== body) last.current = { body, request_id: newRequestId() };
      return { ...request, request_id: last.current.request_id };
    },
    forget() {
      last.current.body = "";
    },
  };
}

/**
 * Checks the form, then has `send` start the run, with its request passed through `once`. The caller must have the
 * user's consent before it makes a real start while `isGuarded`.
 */
export function useStart(
  form: CheckedForm,
  isKnownGuarded: boolean,
  send: (request: StartRequest, once: ReturnType<typeof useRequestIds>["once"]) => Promise<void>,
  firstMocks?: Json,
): Starting {
  const [isGuarded, setGuarded] = useState(isKnownGuarded);
  const [mocks, setMocks] = useState(firstMocks);
  const { once, forget } = useRequestIds();
  const action = useAction(async ({ isDry }: { isDry: boolean }) => {
    const inputs = (form.props.value ?? {}) as JsonObject;
    if (!(await form.check(inputs))) return;
    // The server checks the mocks.
    const dry = { dry_run: true, mocks: mocks as StartRequest["mocks"] } as const;
    try {
      await send({ inputs, ...(isDry ? dry : isGuarded && { execute: true }) }, once);
      forget();
    } catch (error) {
      if (getOwn(error as JsonObject, "code") !== "execute_required") throw error;
      setGuarded(true);
    }
  });
  const { code, message } = Object(action.error);
  const mocksFault = code === "invalid_request" && /\bmocks\b/.test(message) ? message : undefined;
  return { ...action, error: mocksFault ? null : action.error, isGuarded, mocks, setMocks, mocksFault };
}
