const task = (id, label, task_type, more = {}) => ({ id, label, type: "TASK", task_type, ...more });
const edge = (source_node_id, target_node_id, condition_key = undefined) => ({
  source_node_id,
  target_node_id,
  condition_key,
});

export const refund = {
  id: "refund",
  name: "Refund an order",
  description: "A person approves each refund before it is paid.",
  input_schema: {
    type: "object",
    properties: {
      order: { type: "string", title: "Order" },
      amount: { type: "number", title: "Amount", minimum: 1 },
      currency: { enum: ["EUR", "USD"], title: "Currency", default: "EUR" },
    },
    required: ["order", "amount", "currency"],
  },
  nodes: [
    task("look_up", "Look up the order", "ECHO", { payload_tpl: "%inputs%" }),
    {
      id: "review",
      type: "WAIT",
      label: "Manager's review",
      payload_tpl: { question: "Refund order %context.look_up.order%?", amount: "%context.look_up.amount%" },
      signal_schema: {
        type: "object",
        properties: {
          approved: { type: "boolean" },
          reason: { type: "string", title: "Reason" },
          by: { enum: ["card", "cash"], default: "card" },
        },
        required: ["approved", "reason"],
      },
    },
    { id: "approved", type: "CONDITION", label: "Approved?", condition_expr: "ctx.review.approved" },
    task("pay", "Pay it back", "ECHO", { payload_tpl: { reason: "%context.review.reason%" } }),
    task("decline", "Tell the customer", "ECHO"),
  ],
  edges: [
    edge("look_up", "review"),
    edge("review", "approved"),
    edge("approved", "pay", "true"),
    edge("approved", "decline", "false"),
  ],
};

export const shipping = {
  id: "shipping/50%",
  name: "Ship a parcel",
  nodes: [
    task("reserve", "Reserve the stock", "FLAKY", { payload_tpl: { parcel: 7 } }),
    task("label", "Print the label", "ECHO"),
  ],
  edges: [edge("reserve", "label")],
};

export const order = {
  id: "order",
  name: "Fulfil an order",
  nodes: [
    task("check", "Check the order", "ECHO"),
    { id: "ship", type: "SUB_WORKFLOW", label: "Ship it", sub_def_id: shipping.id },
    task("thank", "Thank the customer", "ECHO"),
  ],
  edges: [edge("check", "ship"), edge("ship", "thank")],
};

export const billing = {
  id: "billing",
  name: "Bill a customer",
  guarded: true,
  nodes: [task("charge", "Charge the card", "CHARGE")],
};

export const novel = {
  id: "novel",
  name: "Write a novel",
  nodes: [
    task("draft", "Draft", "WRITE", { resources: ["gpu"] }),
    task("outline", "Outline", "ECHO"),
    task("cover", "Paint the cover", "ECHO", { resources: ["gpu"] }),
  ],
  edges: [edge("outline", "cover")],
};

export const batch = {
  id: "batch",
  name: "Resize photos",
  nodes: [task("resize", "Resize each", "ECHO", { for_each: "%inputs.photos%", payload_tpl: { name: "%item.name%" } })],
};

export const markup = {
  id: "markup",
  name: "Speak in markup",
  nodes: [task("speak", "Speak", "SPEAK", { max_retries: 1, retry_delay_ms: 1 })],
};
