import type { Json } from "@fredica/core/model";
import { defineMessages } from "../provider/messages";
import type { Demands } from "./validator";

const listed = (values: Json[]): string => values.map((value) => JSON.stringify(value)).join(", ");
const named = (types: string | string[], names: Record<string, string>): string[] =>
  [types].flat().flatMap((type) => names[type] ?? []);

const TYPES = {
  en: {
    string: "text",
    number: "a number",
    integer: "a whole number",
    boolean: "yes or no",
    array: "a list",
    object: "an object",
    null: "null",
  },
  zh: {
    string: "文本",
    number: "数字",
    integer: "整数",
    boolean: "是或否",
    array: "列表",
    object: "对象",
    null: "null",
  },
};

export const useDemands = defineMessages<Demands>({
  en: {
    required: "This is required.",
    other: "This value is not allowed here. Change it.",
    byKeyword: {
      type: (types: string[]) => `Enter ${named(types, TYPES.en).join(" or ")}.`,
      const: (value: Json) => `This must be ${listed([value])}.`,
      enum: (values: Json[]) => `Choose one of ${listed(values)}.`,
      minimum: (bound: number) => `Enter ${bound} or more.`,
      maximum: (bound: number) => `Enter ${bound} or less.`,
      exclusiveMinimum: (bound: number) => `Enter more than ${bound}.`,
      exclusiveMaximum: (bound: number) => `Enter less than ${bound}.`,
      multipleOf: (step: number) => `Enter a multiple of ${step}.`,
      minLength: (bound: number) => (bound === 1 ? "Enter some text." : `Enter at least ${bound} characters.`),
      maxLength: (bound: number) => `Enter at most ${bound} characters.`,
      pattern: (pattern: string) => `Enter text that matches ${pattern}`,
      minItems: (bound: number) => `Give at least ${bound}.`,
      maxItems: (bound: number) => `Give at most ${bound}.`,
      uniqueItems: () => "Remove the repeated item.",
    },
  },
  "zh-CN": {
    required: "此项必填。",
    other: "此处不允许使用该值，请修改。",
    byKeyword: {
      type: (types: string[]) => `请输入${named(types, TYPES.zh).join("或")}。`,
      const: (value: Json) => `此项必须是 ${listed([value])}。`,
      enum: (values: Json[]) => `请从 ${listed(values)} 中选择。`,
      minimum: (bound: number) => `不能小于 ${bound}。`,
      maximum: (bound: number) => `不能大于 ${bound}。`,
      exclusiveMinimum: (bound: number) => `必须大于 ${bound}。`,
      exclusiveMaximum: (bound: number) => `必须小于 ${bound}。`,
      multipleOf: (step: number) => `必须是 ${step} 的倍数。`,
      minLength: (bound: number) => `请至少输入 ${bound} 个字符。`,
      maxLength: (bound: number) => `最多输入 ${bound} 个字符。`,
      pattern: (pattern: string) => `文本必须符合 ${pattern}`,
      minItems: (bound: number) => `至少需要 ${bound} 项。`,
      maxItems: (bound: number) => `最多 ${bound} 项。`,
      uniqueItems: () => "请移除重复的项。",
    },
  },
});
