// The front page's few lines for each language. They are the manual's own, whose examples are compiled and run.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { escaped, pageOf } from "./manual.js";

/** A title, a page, the language of its code blocks, and which of those to show. */
const ways: [string, string, string, number[]][] = [
  ["C++", "README.md", "cpp", [0, 1]],
  ["TypeScript and JavaScript", "docs/web.md", "ts", [1]],
  ["Phaser", "docs/phaser.md", "ts", [0]],
  ["PixiJS", "docs/pixi.md", "ts", [0]],
  ["C, and any language that can call it", "docs/c.md", "c", [0, 1]],
  ["C#", "docs/csharp.md", "csharp", [0, 1]],
  ["Python", "docs/python.md", "python", [0, 1]],
];

export function waysIn(root: string): string {
  const parts = ways.map(([title, page, language, wanted], i) => {
    const text = readFileSync(join(root, page), "utf8");
    const blocks = [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(
      (match) => match[1],
    );
    const code = wanted.map((number) => {
      const block = blocks[number];
      if (!block) throw new Error(`${page} has no block ${number} of ${language}`);
      return `<pre><code>${escaped(block)}</code></pre>`;
    });
    const guide = pageOf(page === "README.md" ? "docs/embedding.md" : page);
    const link = `<a href="manual/${guide}">Install it, and read on</a>`;
    return `<details name="language"${i === 0 ? " open" : ""}><summary>${title}</summary>${code.join("")}${link}</details>`;
  });
  return parts.join("\n");
}
