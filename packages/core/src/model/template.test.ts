import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "./limits";
import { escapeTemplate, readPath, Template } from "./template";

// FUZZ_SCALE=100 FUZZ_SEED=7 makes a longer and different search.
const runs = (count) => ({
  numRuns: count * Number(process.env.FUZZ_SCALE ?? 1),
  seed: Number(process.env.FUZZ_SEED ?? 1),
});

const render = (source, values) =>
  new Template(source).render({
    limits: DEFAULT_LIMITS,
    whyMissing: () => undefined,
    read: ({ namespace, path }) => readPath(values, [namespace, ...path]),
  });

const PIECES = [
  "%",
  "%",
  "%%",
  "inputs",
  "context",
  "item",
  "contxt",
  ".",
  ".a",
  "[0]",
  '["',
  '"]',
  "['",
  "']",
  "??",
  " ",
  '"',
  "\\",
  "'",
  "null",
  "1",
  "{",
  "}",
  "[",
  "]",
  "\n",
  "字",
  "\ud83d",
  "%inputs.a%",
  "%inputs.a ?? ",
];
const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 16, size: "max" }).map((pieces) => pieces.join(""));
const anyText = fc.oneof(soup, fc.string({ unit: "binary" }));
const json = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)));
const value = fc.oneof(json, anyText);
const asText = (it) => (typeof it === "string" ? it : JSON.stringify(it));

test("any text renders, or fails with template_unresolved; with no placeholder, only percent signs can go", () => {
  const property = fc.property(anyText, value, (text, a) => {
    const { placeholders } = new Template(text);
    let rendered: unknown;
    try {
      rendered = render(text, { inputs: { a }, item: a });
    } catch (error) {
      return placeholders.length > 0 && error.code === "template_unresolved";
    }
    if (placeholders.length > 0) return rendered !== undefined;
    return text.includes("%%") ? rendered.replaceAll("%", "") === text.replaceAll("%", "") : rendered === text;
  });
  fc.assert(property, runs(3000));
});

test("any key can be read, and its value arrives as it is, never scanned again", () => {
  const property = fc.property(anyText, value, (key, held) => {
    const placeholder = `%inputs[${JSON.stringify(key)}]%`;
    const rendered = render([placeholder, `<${placeholder}${placeholder}>`, `%${placeholder}`], {
      inputs: { [key]: held },
    });
    expect(rendered).toEqual([held, `<${asText(held)}${asText(held)}>`, placeholder]);
  });
  fc.assert(property, runs(1000));
});

test("a fallback takes the first that is neither missing nor null, and any JSON can be the last", () => {
  const maybe = fc.oneof(fc.constantFrom(undefined, null, 0, "", false), value);
  const property = fc.property(maybe, maybe, value, (a, b, last) => {
    expect(render(`%inputs.a ?? inputs.b ?? ${JSON.stringify(last)}%`, { inputs: { a, b } })).toEqual(a ?? b ?? last);
  });
  fc.assert(property, runs(1000));
});

test("rendering leaves its template as it was", () => {
  const property = fc.property(json, (around) => {
    const source = { around: JSON.parse(JSON.stringify(around).replaceAll("%", "")), list: [{ n: "%inputs.n%" }] };
    const before = JSON.stringify(source);
    expect(render(source, { inputs: { n: 1 } })).toEqual({ around: source.around, list: [{ n: 1 }] });
    expect(JSON.stringify(source)).toBe(before);
  });
  fc.assert(property, runs(200));
});

// At this length, work that grows with the square of the text would outlast the test.
test.each([
  "%",
  "%a",
  "%inputs.",
  "%inputs.a ?? ",
  '%inputs.a ?? "',
  '%inputs["\\',
  "%inputs.a??[",
  "??inputs.a",
  '\\"',
  " ",
  "%%item%",
])("half a megabyte of %j is read without a hang", (piece) => {
  const text = piece.repeat(500_000 / piece.length);
  for (const opening of ["", "%inputs.a", '%inputs.a ?? "'])
    expect(new Template(`${opening}${text}!`).render).toBeTypeOf("function");
});

test("escaped text renders as itself, and text that needs no escape is left alone", () => {
  const words = [
    "%",
    "%",
    "%%",
    "inputs",
    "item",
    "secrets.KEY",
    "%inputs.a%",
    "contxt.a",
    " ?? ",
    '"',
    "'",
    "\\",
    " ",
  ];
  const unit = fc.constantFrom(...words, '["%"]', '"%item%"', "'%'", '"\\"%"', "1", "\n");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 14, size: "max" }), (text) => {
      expect(render(escapeTemplate(text), {})).toBe(text);
    }),
    runs(3000),
  );
  expect(escapeTemplate("%secrets.KEY% 50% LIKE '%config%'")).toBe("%%secrets.KEY% 50% LIKE '%config%'");
});
