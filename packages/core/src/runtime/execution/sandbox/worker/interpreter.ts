import variant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSHandle } from "quickjs-emscripten-core";
import { messageOf } from "../../../../model/errors";
import type { Outcome } from "../protocol";
import { CappedMemory } from "./capped-memory";
import { guest } from "./guest";
import { type Allocator, heapEnd, STACK_BYTES, snapshot } from "./memory-snapshot";

/** WebAssembly memory never shrinks, so only ending the thread gives it back. */
const MAX_KEPT_BYTES = 32 * 1024 * 1024;
const GUEST_STACK_BYTES = 512 * 1024;

export interface Interpreter {
  /** Calls `onLoaded` once the scope is in, as the expression starts. */
  evaluate(expression: string, scope: string, onLoaded: () => void): Outcome;
  /** Returns to the state before any expression ran. */
  reset(): void;
  isSpent(): boolean;
}

export async function startInterpreter(wasm: Uint8Array, conditionBytes: number): Promise<Interpreter> {
  const memory = new CappedMemory(conditionBytes);
  let allocator!: Allocator;
  const emscriptenModule = {
    wasmBinary: new Uint8Array(wasm).buffer,
    wasmMemory: memory,
    locateFile: (name: string) => name,
    printErr: () => {},
    postRun: (module: Allocator) => {
      allocator = module;
    },
  };
  const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { emscriptenModule }));
  const heapStart = heapEnd(allocator);

  // No handle is ever disposed: those made here last as long as the thread, and `reset` wipes the later ones.
  const context = quickJs.newRuntime({ maxStackSizeBytes: GUEST_STACK_BYTES }).newContext();
  // QuickJS's own generator would be reset too, and give each expression the same numbers.
  const random = context.newFunction("random", () => context.newNumber(Math.random()));
  context.setProp(context.getProp(context.global, "Math"), "random", random);
  const functions = context.evalCode(`"use strict"; (${guest})()`).unwrap();
  const load = context.getProp(functions, "load");
  const run = context.getProp(functions, "run");
  const reset = snapshot(memory, allocator, heapStart);
  let crashed = false;

  const call = (target: QuickJSHandle, text: string): QuickJSHandle | undefined => {
    const result = context.callFunction(target, context.undefined, context.newString(text));
    return result.error ? undefined : result.value;
  };

  const attempt: Interpreter["evaluate"] = (expression, scope, onLoaded) => {
    // As JSON, any text survives the trip through C strings.
    const expressionJson = JSON.stringify(expression);
    // The bindings do not check their own allocations, so text that cannot fit must not reach them.
    const textBytes = Buffer.byteLength(scope) + Buffer.byteLength(expressionJson);
    if (2 * textBytes > memory.maxBytes - STACK_BYTES) return ["memory"];
    if (!call(load, scope)) return ["threw", "its data could not be read"];
    onLoaded();
    const result = call(run, expressionJson);
    return result ? JSON.parse(context.getString(result)) : ["threw", "it threw a value that cannot be shown"];
  };

  return {
    evaluate(expression, scope, onLoaded) {
      let outcome: Outcome;
      try {
        outcome = attempt(expression, scope, onLoaded);
      } catch (error) {
        crashed = true;
        outcome = ["threw", messageOf(error)];
      }
      return memory.exhausted || (outcome[1] === "InternalError: out of memory" && outcome[0] === "threw")
        ? ["memory"]
        : outcome;
    },
    reset,
    isSpent: () => crashed || memory.exhausted || memory.buffer.byteLength > MAX_KEPT_BYTES,
  };
}
