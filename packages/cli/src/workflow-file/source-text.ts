import type { JsonPath } from "@fredica/core";
import { DEFAULT_LIMITS } from "@fredica/core/internal";
import { Refusal } from "../refusal";

export interface ParsedText {
  value: unknown;
  /** Where `path` is written or, if it is not, the nearest thing that holds it. For a field, that is its name. */
  offsetOf(path: JsonPath): number;
}

export interface FileProblem {
  code: string;
  message: string;
  file: string;
  /** From 1, as is `column`. */
  line: number;
  column: number;
  /** The text of that line. */
  source: string;
}

export class InvalidFile extends Refusal {
  constructor(
    readonly problems: readonly FileProblem[],
    code = "invalid_definition",
  ) {
    const errors = problems.map(({ source: _, ...problem }) => problem);
    super(code, `${errors[0]?.file}:${errors[0]?.line}: ${errors[0]?.message}`, { errors });
  }
}

export class SourceText {
  readonly text: string;

  constructor(
    readonly file: string,
    text: string,
  ) {
    this.text = text.replace(/\r\n?/g, "\n");
  }

  /** Gives each problem its line and column, and puts them in the file's order. */
  locate(problems: readonly { code: string; message: string; offset: number }[]): FileProblem[] {
    if (problems.length === 0) return [];
    const lines = this.text.split("\n");
    let [index, lineStart] = [0, 0];
    return problems
      .toSorted((a, b) => a.offset - b.offset)
      .map(({ offset, ...problem }) => {
        while (index < lines.length - 1 && offset > lineStart + (lines[index] as string).length) {
          lineStart += (lines[index++] as string).length + 1;
        }
        const source = lines[index] as string;
        return { ...problem, file: this.file, line: index + 1, column: offset - lineStart + 1, source };
      });
  }

  /** One of its two values would silently be dropped. */
  repeatedName(name: string, offset: number): InvalidFile {
    return this.syntaxError(offset, `${JSON.stringify(name)} is given twice. Remove one.`);
  }

  tooDeep(offset: number): InvalidFile {
    return this.syntaxError(offset, `This is nested more than ${DEFAULT_LIMITS.jsonDepth} levels deep.`);
  }

  /** Only the first syntax error is worth showing, as the rest mostly follow from it. */
  syntaxError(offset: number, message: string): InvalidFile {
    const rest = /.*/.exec(this.text.slice(offset, offset + 200))?.[0] ?? "";
    // At the place itself, or where a name's colon and space should be.
    const lookalike = /^[“”‘’，｛｝［］\u00a0\u3000]|(?<=^[\w-]*)：|(?<=^[\w-]+:)[\u00a0\u3000]/.exec(rest)?.[0];
    const code = lookalike?.charCodeAt(0).toString(16).padStart(4, "0").toUpperCase();
    const hint = lookalike ? ` "${lookalike}" (U+${code}) is not the ASCII character that it looks like.` : "";
    const explained = rest.startsWith("```") ? "Remove the Markdown fence (```) at both ends." : message + hint;
    return new InvalidFile(this.locate([{ code: "syntax_error", message: explained, offset }]));
  }
}
