import { ENDS_BRANCH, MAY_BE_SKIPPED } from "@fredica/core/model";
import { describe, expect, it } from "vitest";
import { completeCondition, completeTemplate, placeholderRanges } from "./completion";

const object = (properties, more) => ({ type: "object", properties, ...more });
const text = { type: "string" };
const results = object({
  probe: object({ "odd key": text, parts: { type: "array", items: object({ path: text }) } }),
  "my-ocr": object({ text }, { [MAY_BE_SKIPPED]: true }),
});
const texts = (found) => found?.options.map((option) => option.text);

describe("in a template", () => {
  const scope = object({ context: results, inputs: object({ url: text }) });

  it("offers whole paths as soon as a placeholder opens", () => {
    expect(texts(completeTemplate("See %", scope))).toEqual([
      'context.probe["odd key"]',
      "context.probe.parts",
      "context.probe",
      "context.my-ocr.text",
      "context.my-ocr",
      "inputs.url",
    ]);
  });

  it.each([
    ["a %inputs.u", 3, ["inputs.url"]],
    ["%context.probe.parts.", 1, ["context.probe.parts.0"]],
    ["%context.probe.parts[0].p", 1, ["context.probe.parts.0.path"]],
    ["%context.probe.x ?? inputs.", 20, ["inputs.url"]],
    ["%inputs.url%%inputs.", 13, ["inputs.url"]],
  ])("goes on from %s", (before, from, options) => {
    const found = completeTemplate(before, scope);
    expect([found.from, texts(found)]).toEqual([from, options]);
  });

  it.each(["inputs.", "%inputs.url%", "%inputs.url%con", "%%", "%%inputs.", "50%", "% "])(
    "offers nothing after %j",
    (before) => {
      expect(completeTemplate(before, scope)).toBeUndefined();
    },
  );
});

describe("in a condition", () => {
  const scope = object({ ctx: results });

  it("writes names as JavaScript, with ?. after a node that may be skipped", () => {
    expect(texts(completeCondition("1 < ctx.", scope))).toEqual(
      expect.arrayContaining(['ctx.probe["odd key"]', 'ctx["my-ocr"]?.text']),
    );
    expect(texts(completeCondition('ctx["my-ocr"]?.t', scope))).toEqual(['ctx["my-ocr"]?.text']);
  });

  it.each(["ctx.probe > ", "x === 'c"])("offers nothing after %j", (before) => {
    expect(completeCondition(before, scope)).toBeUndefined();
  });
});

it("marks placeholders, and not their escaped copies", () => {
  expect(placeholderRanges("%%item% %item%%item% 5% %%%index%")).toEqual([
    [8, 14],
    [14, 20],
    [26, 33],
  ]);
});

it("offers whichever branch ran, and marks what may be missing", () => {
  const end = object({ text }, { [MAY_BE_SKIPPED]: true, [ENDS_BRANCH]: true });
  const inputs = object({ url: text, note: text, size: { default: 1 } }, { required: ["url"] });
  const { options } = completeTemplate("%", object({ context: object({ yes: end, no: end }), inputs }));
  expect(options[0].text).toBe("context.yes.text ?? context.no.text");
  expect(options.filter((each) => !each.mayBeMissing).map((each) => each.text)).toEqual(["inputs.url", "inputs.size"]);
});
