import type { Json, JsonObject, JsonPath } from "@fredica/core";
import { DEFAULT_LIMITS, isObject, numberProblem, setOwn } from "@fredica/core/internal";
import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  type ParsedNode,
  parseDocument,
  type Scalar,
  type YAMLMap,
} from "yaml";
import type { ParsedText, SourceText } from "./source-text";
import { explainYamlError, LEADING_BANG } from "./yaml-errors";

// Its own check of repeated names takes the square of their number.
const OPTIONS = { stringKeys: true, uniqueKeys: false, resolveKnownTags: false, prettyErrors: false };
const MOST_BYTES = DEFAULT_LIMITS.definitionBytes;
/** The parser takes about 400 bytes of memory for each word, mark and space. */
const MOST_TOKENS = 4_000_000;
/** YAML reads a postcode, a phone number and some short commit hashes as numbers. */
const LIKELY_TEXT = /^(?:[+-]?0\d+|\+\d{7,}|(?=.{7})\d+e\d+)$/i;

/** YAML 1.2, with merge keys. */
export function parseYaml(source: SourceText): ParsedText {
  const { text } = source;
  const control = text.search(/(?![\t\n\u0085])\p{Cc}/u);
  if (control >= 0) {
    throw source.syntaxError(control, "This is a control character. Remove it, or write an escape in double quotes.");
  }
  let tokens = 0;
  for (const _ of text.length * 2 > MOST_TOKENS ? new Lexer().lex(text) : []) {
    if (++tokens > MOST_TOKENS) throw source.syntaxError(0, "This holds too much to read as YAML. Write it as JSON.");
  }
  const { contents, directives, errors, warnings } = parseDocument(text, OPTIONS);
  if (directives.yaml.version !== "1.2") {
    const message = "Remove this line. Files are read as YAML 1.2, in which yes and no are text.";
    throw source.syntaxError(text.search(/^%YAML/m), message);
  }
  const [first] = [...errors, ...warnings].sort((a, b) => a.pos[0] - b.pos[0]);
  if (first) throw explainYamlError(first, source);
  const reader = new ValueReader(source);
  return { value: reader.read(contents), offsetOf: (path) => reader.offsetOf(contents, path) };
}

/** The library's own `toJS` looks through the document for each alias, and cannot say where data would be lost. */
class ValueReader {
  private readonly anchors = new Map<string, { node: ParsedNode; value?: Json; size?: number }>();
  private readonly aliased = new Map<ParsedNode, ParsedNode>();
  /** No more than the characters of the value so far, as JSON. */
  private size = 0;

  constructor(private readonly source: SourceText) {}

  read(node: ParsedNode | null): Json {
    if (!node) return null;
    const { source } = this;
    const [offset] = node.range;
    if (isAlias(node)) {
      const anchor = this.anchors.get(node.source);
      if (anchor?.size === undefined) {
        throw source.syntaxError(offset, `No anchor &${node.source} ends before this. If this is text, quote it.`);
      }
      this.aliased.set(node, anchor.node);
      this.size += anchor.size;
      if (this.size <= MOST_BYTES) return anchor.value as Json;
      throw source.syntaxError(offset, `With its aliases, the file is over ${MOST_BYTES / 2 ** 20} MiB.`);
    }
    // `! ctx.done` is valid YAML for "ctx.done", the opposite of what its author meant.
    if (node.tag === "!") throw source.syntaxError(source.text.lastIndexOf("!", offset - 1), LEADING_BANG);
    const [anchor, sizeBefore] = [{ node }, this.size++];
    if (node.anchor) this.anchors.set(node.anchor, anchor);
    const value = isMap(node)
      ? this.readMap(node)
      : isSeq(node)
        ? node.items.map(this.read, this)
        : this.readScalar(node);
    Object.assign(anchor, { value, size: this.size - sizeBefore });
    return value;
  }

  offsetOf(root: ParsedNode | null, path: JsonPath): number {
    let [node, offset] = [root, root?.range[0] ?? 0];
    for (const step of path) {
      const holder = node && (this.aliased.get(node) ?? node);
      const field = isMap(holder) ? holder.items.find(({ key }) => (key as Scalar).value === `${step}`) : undefined;
      node = (isSeq(holder) ? holder.items[Number(step)] : field?.value) ?? null;
      offset = (field?.key ?? node)?.range[0] ?? offset;
    }
    return offset;
  }

  private readScalar({ value, source: written, range, tag }: Scalar.Parsed): Json {
    this.size += written.length;
    if (typeof value !== "number" || !/\d/.test(written)) return value as Json;
    const problem =
      numberProblem(written) ??
      (!tag && LIKELY_TEXT.test(written) && `YAML reads ${written} as ${value}. Put it in quotes, or write ${value}.`);
    if (problem) throw this.source.syntaxError(range[0], problem);
    return value;
  }

  private readMap({ items }: YAMLMap.Parsed): JsonObject {
    const fields: JsonObject = {};
    const names = new Set<string>();
    for (const { key, value: node } of items) {
      const [name, value, offset] = [`${this.read(key)}`, this.read(node), key.range[0]];
      if (names.has(name)) throw this.source.repeatedName(name, offset);
      names.add(name);
      const isPlain = isScalar(key) && key.type === "PLAIN";
      if (isPlain && name === "") throw this.source.syntaxError(offset, "A name is missing before this colon.");
      if (!isPlain || name !== "<<") {
        setOwn(fields, name, value);
        continue;
      }
      for (const merged of [value].flat()) {
        if (!isObject(merged)) throw this.source.syntaxError(offset, "<< takes an object, or a list of objects.");
        for (const [each, part] of Object.entries(merged)) if (!Object.hasOwn(fields, each)) setOwn(fields, each, part);
      }
    }
    return fields;
  }
}
