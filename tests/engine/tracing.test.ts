import { defineExecutor } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { context, SpanStatusCode, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { beforeEach, expect, test } from "vitest";
import { fail, flow, hold, task } from "./support/flows";
import { boot } from "./support/harness";

const exporter = new InMemorySpanExporter();
trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
const tracer = trace.getTracer("host");
beforeEach(() => exporter.reset());

const spansNamed = (name) => exporter.getFinishedSpans().filter((span) => span.name === name);
const parentOf = (name) =>
  exporter
    .getFinishedSpans()
    .find((span) => span.spanContext().spanId === spansNamed(name)[0].parentSpanContext?.spanId)?.name;

test("one trace leads from the caller to an executor's own spans, through another engine", async () => {
  const store = new MemoryStore();
  const call = defineExecutor({ type: "CALL", run: async () => tracer.startSpan("fetch").end() });
  const starter = await boot({ store, concurrency: 0, executors: [call] });
  const request = tracer.startSpan("request");
  const started = await context.with(trace.setSpan(context.active(), request), () =>
    starter.start(flow([task("a", "CALL")])),
  );
  request.end();
  await (await boot({ store, executors: [call] })).wait(started);

  expect(["fetch", "attempt a", "run Test", "start Test"].map(parentOf)).toEqual([
    "attempt a",
    "start Test",
    "start Test",
    "request",
  ]);
  expect(spansNamed("attempt a")[0].attributes).toMatchObject({
    "fredica.run.id": started.id,
    "fredica.task.type": "CALL",
    "fredica.attempt": 1,
  });
  const [seconds, nanoseconds] = spansNamed("run Test")[0].startTime;
  expect(seconds + nanoseconds / 1e9).toBeCloseTo(started.created_at, 2);
});

test("each failed attempt and the failed run are marked, with secrets masked", async () => {
  const { run } = await boot({ secrets: { key: "hunter2-hunter2" } });
  const nodes = [
    fail("a", { message: "bad %secrets.key%" }, { max_retries: 1, retry_delay_ms: 0 }),
    hold("b", {}, { timeout_ms: 1 }),
  ];
  await run(flow(nodes));
  const failure = { code: SpanStatusCode.ERROR, message: "bad ***" };
  expect([...spansNamed("attempt a"), ...spansNamed("run Test")].map(({ status }) => status)).toEqual([
    failure,
    failure,
    failure,
  ]);
  expect(spansNamed("attempt b").map(({ attributes }) => attributes["error.type"])).toEqual(["task_timeout"]);
});
