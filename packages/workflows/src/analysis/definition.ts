import type { WorkflowNode } from "@fredica/core";
import { at, branches, chain, type SystemDefinition } from "../graph";
import { analysisChoices } from "./choices";
import { combinePrompt, PROMPT_TOKENS, subtitlePrompt, summarizePrompt } from "./prompts";

/**
 * A workflow cannot loop, and a loop inside one task would pay for all its requests again after a failure. So the
 * rounds are written out. Each combines about 4 summaries in a window of 4,096 tokens, and many more in a larger one.
 */
const ROUNDS = [1, 2, 3, 4];
const AFTER_ROUNDS = 4 + 2 * ROUNDS.length;

const modelCalls = { type: "TASK", task_type: "LLM_CALL", max_retries: 3, max_parallel: 4 } as const;
const segments = "%inputs.segments%";
const job = "%context.batch.job%";
const part_tokens = "%context.split.part_tokens%";

/** What was asked and answered in a round. Round 0 reads the transcript itself. */
const resultsOf = (round: number): { round: string; answers: string } =>
  round === 0
    ? { round: "%context.split%", answers: "%context.summarize%" }
    : { round: `%context.group_${round}%`, answers: `%context.combine_${round}%` };

const combiningRound = (round: number): WorkflowNode[] => [
  {
    id: `group_${round}`,
    type: "TASK",
    task_type: "GROUP_SUMMARIES",
    label: `Group the summaries, round ${round}`,
    position: at(2 + 2 * round, 0),
    payload_tpl: { ...resultsOf(round - 1), part_tokens },
  },
  {
    id: `combine_${round}`,
    ...modelCalls,
    label: `Combine each group, round ${round}`,
    position: at(3 + 2 * round, 0),
    for_each: `%context.group_${round}.parts%`,
    payload_tpl: combinePrompt,
  },
];

export const llmAnalysis: SystemDefinition = {
  id: "sys_llm_analysis",
  name: "Analyse a transcript",
  description: "Gives a summary, topics, chapters and the language, then Chinese or English subtitles.",
  input_schema: {
    type: "object",
    properties: {
      segments: {
        type: "array",
        minItems: 1,
        items: {
          type: "object",
          properties: {
            start: { type: "number", minimum: 0 },
            end: { type: "number", minimum: 0 },
            text: { type: "string" },
          },
          required: ["start", "end", "text"],
        },
        title: "Transcript",
        description: "Its lines in order, with their times in seconds.",
      },
      text: {
        type: "string",
        title: "Text",
        description: "The whole transcript as plain text, for a workflow that replaces this one.",
      },
      title: { type: "string", default: "untitled", title: "Title", description: "The video's title." },
      lang_code: {
        type: "string",
        default: "und",
        title: "Language",
        description: "The transcript's language, used if its text does not show it.",
      },
      ...analysisChoices,
    },
    required: ["segments"],
    // A fork may map more into its slot than this workflow reads.
    additionalProperties: true,
  },
  nodes: [
    {
      id: "split",
      type: "TASK",
      task_type: "LLM_SPLIT",
      label: "Fit the model's window",
      position: at(0, 1),
      payload_tpl: { model_id: "%inputs.model_id ?? null%", segments, reserve_tokens: PROMPT_TOKENS },
    },
    {
      id: "brief",
      type: "TASK",
      task_type: "PLAN_SUMMARY",
      label: "Choose language and length",
      position: at(1, 1),
      payload_tpl: {
        title: "%inputs.title%",
        output_language: "%inputs.output_language%",
        count: "%context.split.count%",
        part_tokens,
        segments,
        lang_code: "%inputs.lang_code%",
      },
    },
    {
      id: "summarize",
      ...modelCalls,
      label: "Summarise each part",
      position: at(2, 1),
      for_each: "%context.split.parts%",
      payload_tpl: summarizePrompt,
    },
    {
      id: "in_parts",
      type: "CONDITION",
      label: "More than one part?",
      position: at(3, 1),
      condition_expr: "ctx.split.count > 1",
    },
    ...ROUNDS.flatMap(combiningRound),
    {
      id: "analyze",
      type: "TASK",
      task_type: "FINISH_SUMMARY",
      label: "Summary, topics and chapters",
      position: at(AFTER_ROUNDS, 1),
      join: "any",
      payload_tpl: {
        round: `%context.group_${ROUNDS.length} ?? context.split%`,
        answers: `%context.combine_${ROUNDS.length} ?? context.summarize%`,
        segments,
        first_answers: "%context.summarize%",
        asked_lang_code: "%context.brief.lang_code%",
        lang_code: "%inputs.lang_code%",
      },
    },
    {
      id: "rewrites",
      type: "CONDITION",
      label: "Rewrite the subtitles?",
      position: at(AFTER_ROUNDS + 1, 1),
      condition_expr: "inputs.rewrite_subtitles",
    },
    {
      id: "batch",
      type: "TASK",
      task_type: "BATCH_SUBTITLES",
      label: "Batch the lines",
      position: at(AFTER_ROUNDS + 2, 1),
      payload_tpl: {
        segments,
        part_tokens,
        answer_tokens: "%context.split.answer_tokens%",
        lang_code: "%context.analyze.lang_code%",
        output_language: "%inputs.output_language%",
      },
    },
    {
      id: "rewrite",
      ...modelCalls,
      label: "Correct or translate the lines",
      position: at(AFTER_ROUNDS + 3, 1),
      for_each: "%context.batch.batches%",
      payload_tpl: subtitlePrompt,
    },
    {
      id: "check",
      type: "TASK",
      task_type: "CHECK_SUBTITLES",
      label: "Check the lines",
      position: at(AFTER_ROUNDS + 4, 1),
      payload_tpl: { segments, job, batches: "%context.batch.batches%", answers: "%context.rewrite%" },
    },
    {
      id: "retry",
      ...modelCalls,
      label: "Ask again for spoilt lines",
      position: at(AFTER_ROUNDS + 5, 1),
      for_each: "%context.check.batches%",
      payload_tpl: subtitlePrompt,
    },
    {
      id: "timed",
      type: "TASK",
      task_type: "FINISH_SUBTITLES",
      label: "Add the transcript's times",
      position: at(AFTER_ROUNDS + 6, 1),
      payload_tpl: {
        segments,
        job,
        rewritten: "%context.check.rewritten%",
        batches: "%context.check.batches%",
        answers: "%context.retry%",
        lang_code: "%context.batch.job.lang_code%",
      },
    },
  ],
  edges: [
    ...chain("split", "brief", "summarize", "in_parts"),
    ...branches("in_parts", { true: "group_1", false: "analyze" }),
    ...chain(...ROUNDS.flatMap((round) => [`group_${round}`, `combine_${round}`]), "analyze", "rewrites"),
    ...branches("rewrites", { true: "batch" }),
    ...chain("batch", "rewrite", "check", "retry", "timed"),
  ],
  output: {
    summary: "%context.analyze.summary%",
    topics: "%context.analyze.topics%",
    chapters: "%context.analyze.chapters%",
    lang_code: "%context.analyze.lang_code%",
    notes: "%context.analyze.notes%",
    subtitles: "%context.timed ?? null%",
  },
};
