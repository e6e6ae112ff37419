import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { expect, it } from "vitest";
import { root } from "../../scripts/setup/workspace.mjs";
import { pages, tokensOf } from "./markdown";

const textOf = (token) => token.tokens?.map(textOf).join("") ?? token.text;

function anchorsOf(page) {
  const slugger = new Slugger();
  return tokensOf(page, "heading").map((heading) => slugger.slug(textOf(heading)));
}

/** Where a page's relative links and images lead, as paths from the root. */
function targetsOf(page) {
  return tokensOf(page, "link", "image")
    .filter(({ href }) => !URL.canParse(href))
    .map(({ href }) => {
      const [path, anchor] = href.split("#").map(decodeURIComponent);
      return { href, path: path ? join(dirname(page), path) : page, anchor };
    });
}

it.each(pages)("%s links only to files and headings that exist", (page) => {
  const resolves = ({ path, anchor }) =>
    existsSync(join(root, path)) && (!anchor || !path.endsWith(".md") || anchorsOf(path).includes(anchor));
  expect(targetsOf(page).flatMap((target) => (resolves(target) ? [] : target.href))).toEqual([]);
});

it("lists every page of docs/ in the README", () => {
  const linked = targetsOf("README.md").map(({ path }) => path);
  expect(pages.filter((page) => dirname(page) === "docs" && !linked.includes(page))).toEqual([]);
});
