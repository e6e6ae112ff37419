import { PbfWriter } from "pbf";

type Values = Float32Array | Int8Array | BigInt64Array;
type Attribute = number | number[] | string;

/** ONNX's numbers for the types of elements. */
const TYPES = { Float32Array: 1, Int8Array: 3, Int32Array: 6, BigInt64Array: 7 } as const;
type ElementType = keyof typeof TYPES;

const OPERATOR_SETS = { "": 17, "com.microsoft": 1 };
const IR_VERSION = 8;

/** Builds an ONNX model. A value is known by its name, and the field numbers are those of onnx.proto. */
export class OnnxGraph {
  /** The graph's fields, each already encoded. */
  readonly #parts: Uint8Array[] = [];

  input(name: string, type: ElementType = "Float32Array"): string {
    this.#declare(11, name, type);
    return name;
  }

  output(name: string, value: string): void {
    this.#node("Identity", [value], {}, name);
    this.#declare(12, name, "Float32Array");
  }

  constant(values: Values, shape: number[] = [values.length]): string {
    const name = this.#nextName();
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const head = encoded((tensor) => {
      for (const size of shape) tensor.writeVarintField(1, size);
      tensor.writeVarintField(2, TYPES[values[Symbol.toStringTag]]);
      tensor.writeStringField(8, name);
    });
    this.#parts.push(...field(5, [head, ...field(9, [bytes])]));
    return name;
  }

  scalar(value: number): string {
    return this.constant(Float32Array.of(value), []);
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  /** An operator of ONNX Runtime's own is written "com.microsoft:Gelu". */
  op(type: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    return this.#node(type, inputs, attributes, this.#nextName());
  }

  toBytes(): Uint8Array {
    const head = encoded((model) => {
      model.writeVarintField(1, IR_VERSION);
      for (const [domain, version] of Object.entries(OPERATOR_SETS)) {
        nested(model, 8, (set) => {
          set.writeStringField(1, domain);
          set.writeVarintField(2, version);
        });
      }
    });
    return Buffer.concat([head, ...field(7, [encoded((graph) => graph.writeStringField(2, "graph")), ...this.#parts])]);
  }

  #nextName(): string {
    return `v${this.#parts.length}`;
  }

  #declare(tag: number, name: string, type: ElementType): void {
    this.#add(tag, (info) => {
      info.writeStringField(1, name);
      nested(info, 2, (kind) => nested(kind, 1, (tensor) => tensor.writeVarintField(1, TYPES[type])));
    });
  }

  #node(type: string, inputs: string[], attributes: Record<string, Attribute>, output: string): string {
    const [name = "", domain = ""] = type.split(":").reverse();
    this.#add(1, (node) => {
      for (const input of inputs) node.writeStringField(1, input);
      node.writeStringField(2, output);
      node.writeStringField(4, name);
      for (const [key, value] of Object.entries(attributes))
        nested(node, 5, (into) => writeAttribute(into, key, value));
      node.writeStringField(7, domain);
    });
    return output;
  }

  #add(tag: number, write: (message: PbfWriter) => void): void {
    this.#parts.push(...field(tag, [encoded(write)]));
  }
}

function writeAttribute(into: PbfWriter, name: string, value: Attribute): void {
  into.writeStringField(1, name);
  if (typeof value === "string") into.writeStringField(4, value);
  else if (typeof value === "number") into.writeVarintField(3, value);
  else for (const item of value) into.writeVarintField(8, item);
  into.writeVarintField(20, typeof value === "string" ? 3 : typeof value === "number" ? 2 : 7);
}

function encoded(write: (message: PbfWriter) => void): Uint8Array {
  const message = new PbfWriter();
  write(message);
  return message.finish();
}

function nested(parent: PbfWriter, tag: number, write: (message: PbfWriter) => void): void {
  parent.writeBytesField(tag, encoded(write));
}

/** A field whose content stays in pieces, so that hundreds of megabytes of weights are copied only once. */
function field(tag: number, content: Uint8Array[]): Uint8Array[] {
  const head = encoded((message) => {
    message.writeTag(tag, 2);
    message.writeVarint(content.reduce((length, part) => length + part.length, 0));
  });
  return [head, ...content];
}
