import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { root } from "../../scripts/setup/workspace.mjs";

const inside = (folder) => readdirSync(join(root, folder)).map((name) => join(folder, name));

/** Every page of the manual, by its path from the root. */
export const pages = [
  ...[".", "docs"].flatMap(inside).filter((path) => path.endsWith(".md")),
  ...["examples", "packages", "."]
    .flatMap(inside)
    .map((folder) => join(folder, "README.md"))
    .filter((path) => existsSync(join(root, path))),
];

const sourceOf = (page) => readFileSync(join(root, page), "utf8").replaceAll("\r\n", "\n");

export function tokensOf(page, ...types) {
  const tokens = [];
  marked.walkTokens(marked.lexer(sourceOf(page)), (token) => void (types.includes(token.type) && tokens.push(token)));
  return tokens;
}

/** A page's fenced blocks, each with the number of its first line. */
export function codeBlocksOf(page) {
  const fences = sourceOf(page)
    .split("\n")
    .flatMap((line, index) => (/^[\s>]*```/.test(line) ? index + 1 : []));
  return tokensOf(page, "code")
    .filter(({ codeBlockStyle }) => codeBlockStyle !== "indented")
    .map(({ lang, text }, index) => ({ page, line: fences[2 * index] + 1, language: lang, text }));
}
