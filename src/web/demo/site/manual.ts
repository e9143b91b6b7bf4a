// The manual as static pages: the README, and every file of the repository that links lead to from there.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { Marked } from "marked";

const isPicture = (path: string) => /\.(png|svg|gif)$/.test(path);
export const escaped = (text: string) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** Where a file of the repository is in the manual. */
export function pageOf(path: string): string {
  if (isPicture(path)) return path;
  return path === "README.md" ? "index.html" : `${path.replace(/\.md$/, "")}.html`;
}

/** As GitHub makes them, so that the same links work in both places. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

/** A folder is shown as a list of its files, and any other file as code. */
function markdownOf(root: string, path: string): string {
  const file = join(root, path);
  if (path.endsWith(".md")) return readFileSync(file, "utf8");
  if (!statSync(file).isDirectory()) return `# \`${path}\`\n\n~~~~\n${readFileSync(file, "utf8")}\n~~~~`;
  const names = readdirSync(file).filter((name) => !/^(\.|node_modules$|__pycache__$|bin$|obj$)/.test(name));
  return `# \`${path}\`\n\n${names.map((name) => `- [\`${name}\`](${posix.basename(path)}/${name})`).join("\n")}`;
}

function pageFor(root: string, path: string, linked: Set<string>): string {
  const folder = posix.dirname(path);
  const marked = new Marked({
    walkTokens(token) {
      if ((token.type !== "link" && token.type !== "image") || /^(\w+:|#)/.test(token.href)) return;
      const [file = "", anchor] = token.href.split("#");
      const target = posix.join(folder, file).replace(/\/$/, "");
      linked.add(target);
      token.href = posix.relative(folder, pageOf(target)) + (anchor ? `#${anchor}` : "");
    },
    renderer: {
      heading({ tokens, depth, text }) {
        return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
    },
  });
  const markdown = markdownOf(root, path);
  const title = /^# (.*)/m.exec(markdown)?.[1]?.replaceAll("`", "") ?? path;
  const top = posix.relative(folder, ".") || ".";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)} · Sightline's manual</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${top}/manual.css">
<nav><a href="${top}/../index.html">Demo</a> <a href="${top}/index.html#manual">Contents</a></nav>
<main>${marked.parse(markdown, { async: false })}</main>
`;
}

/** By their paths within the manual. A link to a file that is not there throws. */
export function manualFiles(root: string): Map<string, string | Uint8Array> {
  const style = ["common", "manual"].map((name) =>
    readFileSync(join(root, `src/web/demo/site/${name}.css`), "utf8"),
  );
  const files = new Map<string, string | Uint8Array>([["manual.css", style.join("")]]);
  // The set grows as it is gone through.
  const linked = new Set(["README.md"]);
  for (const path of linked)
    files.set(pageOf(path), isPicture(path) ? readFileSync(join(root, path)) : pageFor(root, path, linked));
  return files;
}
