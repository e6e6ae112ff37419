import { workerData } from "node:worker_threads";
import { brotliDecompressSync } from "node:zlib";
import { ACTIVITY, takeTicket, type WorkerReply, type WorkerRequest, type WorkerSetup } from "../protocol";
import { startInterpreter } from "./interpreter";

const { port, cells, packedWasm, conditionBytes } = workerData as WorkerSetup;

// A failure to start reaches the host as the worker's "error" event.
void startInterpreter(brotliDecompressSync(Buffer.from(packedWasm, "base64")), conditionBytes).then((interpreter) => {
  port.on("message", ([id, ticket, expression, scope]: WorkerRequest) => {
    if (interpreter.isSpent() || !takeTicket(cells, ticket, id)) return;
    Atomics.store(cells, ACTIVITY, -id);
    const outcome = interpreter.evaluate(expression, scope, () => Atomics.store(cells, ACTIVITY, id));
    Atomics.store(cells, ACTIVITY, 0);
    port.postMessage([id, interpreter.isSpent(), ...outcome] satisfies WorkerReply);
    interpreter.reset();
  });
});
