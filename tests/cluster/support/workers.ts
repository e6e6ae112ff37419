import { fork } from "node:child_process";
import { on, once } from "node:events";
import { onTestFinished } from "vitest";

/** Starts worker-process.js, and resolves when its engine has started. */
export async function startWorker(settings) {
  const child = fork(new URL("worker-process.js", import.meta.url), [JSON.stringify(settings)], {
    execArgv: [],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const exited = once(child, "exit");
  const messages = on(child, "message");
  const hear = () =>
    Promise.race([
      messages.next().then(({ value }) => value[0]),
      exited.then(() => Promise.reject(new Error(`The worker ended. ${stderr}`))),
    ]);
  await hear();

  return {
    pid: child.pid,
    tell: (order) => child.send(order),
    signal: (name) => child.kill(name),
    /** Holds the next call of each task type, and gives both once they have begun. */
    async hold() {
      child.send("hold");
      const calls = [(await hear()).holding, (await hear()).holding];
      return Object.fromEntries(calls.map((call) => [call.type, call]));
    },
    async stop() {
      child.send("stop");
      const [code] = await exited;
      return { code, stderr };
    },
  };
}
