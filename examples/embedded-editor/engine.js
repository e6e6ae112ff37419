import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { z } from "zod";

const moisture = { tomatoes: 22, herbs: 55, lettuce: 40 };
const bed = z.enum(Object.keys(moisture));

// Each executor's schemas become its form and its ports in the editor.
const executors = [
  defineExecutor({
    type: "READ_SENSOR",
    description: "How moist a bed's soil is",
    effects: "none",
    input: z.object({ bed }),
    output: z.object({ moisture: z.number().describe("In percent") }),
    run: (payload) => ({ moisture: moisture[payload.bed] }),
  }),
  defineExecutor({
    type: "WATER",
    description: "Opens a bed's valve",
    input: z.object({ bed, litres: z.number().min(1).max(20) }),
    output: z.object({ moisture: z.number() }),
    run(payload) {
      moisture[payload.bed] += payload.litres;
      return { moisture: moisture[payload.bed] };
    },
  }),
  defineExecutor({
    type: "NOTIFY",
    description: "Writes to the grower's log",
    input: z.object({ message: z.string() }),
    run: ({ message }, task) => task.log(message),
  }),
];

// It has no positions, so the editor lays it out.
const morning = {
  id: "morning",
  name: "Morning watering",
  nodes: [
    { id: "soil", type: "TASK", task_type: "READ_SENSOR", label: "Check the soil", payload_tpl: { bed: "tomatoes" } },
    { id: "dry", type: "CONDITION", label: "Too dry?", condition_expr: "ctx.soil.moisture < 30" },
    { id: "water", type: "TASK", task_type: "WATER", payload_tpl: { bed: "tomatoes", litres: 5 } },
    {
      id: "note",
      type: "TASK",
      task_type: "NOTIFY",
      label: "Make a note",
      payload_tpl: { message: "The soil is at %context.soil.moisture%%." },
    },
  ],
  edges: [
    { source_node_id: "soil", target_node_id: "dry" },
    { source_node_id: "dry", target_node_id: "water", condition_key: "true" },
    { source_node_id: "dry", target_node_id: "note", condition_key: "false" },
  ],
};

export async function startEngine() {
  const engine = new WorkflowEngine({ store: new MemoryStore(), executors });
  await engine.start();
  await engine.definitions.create(morning);
  return engine;
}
