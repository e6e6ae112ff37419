# yaml-language-server: $schema=./workflow.schema.json
#
# fredica run hello.yaml --input name=Ada

name: Hello

input_schema:
  type: object
  properties:
    name: { type: string, default: world }

nodes:
  - id: greet
    type: TASK
    task_type: GREET # from fredica.config.ts
    payload_tpl:
      name: "%inputs.name%"

  - id: message
    type: MERGE
    payload_tpl:
      text: "%context.greet.text% This is run %run.id%."

edges:
  - { source_node_id: greet, target_node_id: message }

output: "%context.message.text%"
