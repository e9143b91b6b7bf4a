// The ways to install and load the packed package. No bundler is given any configuration for it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import webpack from "webpack";
import { launch, root, withPage } from "./support.js";

const run = promisify(execFile);
const vites = await Promise.all(
  ["vite6", "vite7", "vite"].map(async (name) => ({
    name,
    vite: (await import(name)) as typeof import("vite"),
  })),
);
const browser = await launch();
after(() => browser.close());

const level = "type octile\nheight 3\nwidth 3\nmap\n...\n.@.\n...\n";

/** Uses both .wasm files. `played` is what it gives. */
const play = `async function play({ init, loadScene, World }, core, reader) {
  await init(core);
  const world = new World();
  const scene = await loadScene("level.map", { readFile: () => ${JSON.stringify(level)}, wasm: reader });
  for (const wall of scene.walls) world.addWall(wall);
  const sees = (y) => world.lineOfSight({ x: 0.5, y }, { x: 2.5, y });
  return [sees(0.5), sees(1.5)].join();
}
`;
const played = "true,false";
const imports = `import { init, loadScene, World } from "sightline";\n${play}`;
const playing = "play({ init, loadScene, World })";
const toTitle =
  ".catch((error) => error.code + ': ' + error.message).then((text) => { document.title = text; });";
const game = `${imports}${playing}${toTitle}`;
const html = (body: string) => `<!doctype html><link rel="icon" href="data:,">${body}`;
const modulePage = (script: string) => html(`<script type="module" src="${script}"></script>`);

/** Makes a project with the installed package in its own node_modules, and gives its folder. */
function project(name: string, files: Record<string, string>): string {
  const folder = resolve("projects", name);
  rmSync(folder, { recursive: true, force: true });
  cpSync("node_modules/sightline", join(folder, "node_modules/sightline"), { recursive: true });
  for (const [path, text] of Object.entries({ "package.json": '{"type": "module"}', ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** The title that a page gives itself, and the names of the .wasm files and copies that it asks for. */
async function visit(url: string): Promise<{ title: string; fetched: string[] }> {
  const found = { title: "", fetched: [] as string[] };
  // The listener has to be there before the game starts, so the browser first opens a page with no script.
  await withPage(browser, new URL("blank.html", url).href, {}, async (page) => {
    page.context().on("request", (request) => {
      const name = /^(core|reader)\b.*?(wasm|base64)/.exec(basename(request.url()));
      if (name) found.fetched.push(`${name[1]}.${name[2]}`);
      else if (request.url().endsWith(".wasm")) found.fetched.push("renamed.wasm");
    });
    await page.goto(url);
    await page.waitForFunction(() => document.title, undefined, { timeout: 30_000 });
    found.title = await page.title();
  });
  return found;
}

/** Serves a folder, and visits it. Like many hosts, it answers for a missing file with a page. */
async function visitFolder(folder: string, headers: Record<string, string> = {}) {
  const types: Record<string, string> = { ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer(async ({ url = "" }, response) => {
    const file = await readFile(join(folder, url === "/" ? "index.html" : url)).catch(() => undefined);
    response.writeHead(200, { "content-type": (file && types[extname(url)]) ?? "text/html", ...headers });
    response.end(file ?? html(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return visit(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`).finally(() => server.close());
}

const fromWasm = { title: played, fetched: ["core.wasm", "reader.wasm"] };
const fromBase64 = { title: played, fetched: ["core.base64", "reader.base64"] };
const fromBundle = { title: played, fetched: [] };

/** The game runs in the page, then in a worker, which Vite bundles by other rules. */
const withWorker = {
  "index.html": modulePage("/main.js"),
  "blank.html": html(""),
  "main.js": `${imports}${playing}.then((inPage) => new Promise((resolve) => {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => resolve(inPage + " " + data);
  }))${toTitle}`,
  "worker.js": `${imports}${playing}.catch(String).then((text) => postMessage(text));`,
};
const twice = ({ title, fetched }: typeof fromWasm) => ({
  title: `${title} ${title}`,
  fetched: [...fetched, ...fetched],
});

for (const { name, vite } of vites) {
  test(`Vite ${vite.version}'s development server`, async () => {
    process.env.NODE_ENV = "development";
    const server = await vite.createServer({ root: project(`${name}-dev`, withWorker), logLevel: "error" });
    await server.listen(0);
    const found = await visit(server.resolvedUrls?.local[0] ?? "").finally(() => server.close());
    assert.deepEqual(found, twice(name === "vite" ? fromWasm : fromBase64));
  });

  for (const environment of ["production", "development"]) {
    test(`Vite ${vite.version}'s ${environment} build, which holds no base64`, async () => {
      process.env.NODE_ENV = environment;
      const folder = project(`${name}-${environment}`, withWorker);
      await vite.build({ root: folder, logLevel: "error" });
      assert.deepEqual(await visitFolder(join(folder, "dist")), twice(fromWasm));
      const assets = join(folder, "dist/assets");
      for (const file of readdirSync(assets))
        assert.equal(base64Copies(readFileSync(join(assets, file), "utf8")), 0, file);
    });
  }
}

/** How many .wasm files a script holds, going by their first bytes in base64. */
function base64Copies(script: string): number {
  return script.split("AGFzbQEAAAA").length - 1;
}

for (const format of ["esm", "iife"] as const) {
  test(`esbuild's ${format} format`, async () => {
    const page = format === "esm" ? modulePage("dist/main.js") : html('<script src="dist/main.js"></script>');
    const folder = project(`esbuild-${format}`, { "index.html": page, "main.js": game });
    const options = { absWorkingDir: folder, entryPoints: ["main.js"], outdir: "dist", bundle: true, format };
    assert.deepEqual((await esbuild.build(options)).warnings, []);
    assert.deepEqual(await visitFolder(folder), fromBundle);
  });
}

test("esbuild leaves out the reader if it is not used", async () => {
  const copies = async (contents: string) => {
    const stdin = { contents, resolveDir: process.cwd() };
    const { outputFiles } = await esbuild.build({ stdin, bundle: true, write: false, minify: true });
    return base64Copies(outputFiles[0]?.text ?? "");
  };
  assert.equal(await copies(game), 2);
  assert.equal(await copies('import { init } from "sightline"; init();'), 1);
});

test("webpack", async () => {
  const page = html('<script src="dist/main.js"></script>');
  const folder = project("webpack", { "index.html": page, "src/index.js": game });
  const stats = await new Promise<webpack.Stats | undefined>((resolve, reject) => {
    const options = { mode: "production", context: folder, output: { path: join(folder, "dist") } } as const;
    webpack(options, (error, result) => (error ? reject(error) : resolve(result)));
  });
  assert.deepEqual(stats?.compilation.errors, []);
  assert.deepEqual(await visitFolder(folder), { title: played, fetched: ["renamed.wasm", "renamed.wasm"] });
});

const dist = "./node_modules/sightline/dist";
const unbundled = {
  "index.html": modulePage("main.js"),
  "main.js": game.replace("sightline", `${dist}/index.js`),
};

test("a module script", async () => {
  assert.deepEqual(await visitFolder(project("module", unbundled)), fromWasm);
});

test("a module script, on a host that answers for the .wasm files with a page", async () => {
  const folder = project("no-wasm", unbundled);
  for (const name of fromWasm.fetched) rmSync(join(folder, dist, "wasm", name));
  const fetched = ["core.wasm", "core.base64", "reader.wasm", "reader.base64"];
  assert.deepEqual(await visitFolder(folder), { title: played, fetched });
});

test("a classic script", async () => {
  const page = html(`<script src="${dist}/sightline.global.js"></script><script src="main.js"></script>`);
  const folder = project("classic", { "index.html": page, "main.js": `${play}play(Sightline)${toTitle}` });
  assert.deepEqual(await visitFolder(folder), fromWasm);
  assert.equal(base64Copies(readFileSync(join(folder, dist, "sightline.global.js"), "utf8")), 0);
});

test("a Content Security Policy needs 'wasm-unsafe-eval', and the error says so", async () => {
  const folder = project("policy", unbundled);
  const under = (script: string) =>
    visitFolder(folder, {
      "content-security-policy": `default-src 'self'; img-src data:; script-src ${script}`,
    });
  assert.deepEqual(await under("'self' 'wasm-unsafe-eval'"), fromWasm);
  assert.match((await under("'self'")).title, /^platform: .*add 'wasm-unsafe-eval' to script-src/);
});

/** What a module prints, in a Node of its own. */
async function inNode(cwd: string, code: string): Promise<string> {
  return (await run(process.execPath, ["--input-type=module", "-e", code], { cwd })).stdout.trim();
}

test("Node, as installed and bundled", async () => {
  const code = `${imports}${playing}.then(console.log);`;
  const folder = project("node", { "main.js": code });
  assert.equal(await inNode(folder, code), played);
  const options = { absWorkingDir: folder, entryPoints: ["main.js"], outfile: "main.cjs" };
  await esbuild.build({ ...options, bundle: true, platform: "node" });
  assert.equal(await inNode(folder, 'import "./main.cjs";'), played);
});

test("the exported .wasm files can be given as paths, URLs or bytes", async () => {
  const folder = project("given", {});
  for (const name of fromWasm.fetched)
    cpSync(new URL(import.meta.resolve(`sightline/${name}`)), join(folder, name));
  // Nothing is left for the package to find by itself.
  for (const name of [...fromWasm.fetched, "core.base64.js", "reader.base64.js"])
    rmSync(join(folder, dist, "wasm", name));
  const bytes = 'process.getBuiltinModule("fs").readFileSync(name)';
  for (const source of ["name", "new URL(name, import.meta.url)", bytes, `new Uint8Array(${bytes}).buffer`]) {
    const sources = `...["core.wasm", "reader.wasm"].map((name) => ${source})`;
    const code = `${imports}console.log(await play({ init, loadScene, World }, ${sources}));`;
    assert.equal(await inNode(folder, code), played, source);
  }
});

test("init refuses what is not WebAssembly, and can be called again", async () => {
  const { init, World } = await import("sightline");
  await assert.rejects(init("missing.wasm"), { code: "badFile", message: /missing\.wasm/ });
  await assert.rejects(init("package.json"), { code: "badFile", message: /package\.json: not WebAssembly/ });
  await assert.rejects(init(new Uint8Array(9)), { code: "badArgument" });
  await init();
  assert.equal(new World().lineOfSight({ x: 0, y: 0 }, { x: 1, y: 1 }), true);
});

test("in Node, loadScene takes a string as a path and a URL as a URL", async () => {
  const scene = JSON.stringify({ version: 2, level: { file: "50% #1?.map" } });
  const files = { "C#/100%.json": scene, "C#/a%20b.json": scene, "C#/50% #1?.map": level };
  const code = `import { loadScene } from "sightline";
    const url = new URL("100%25.json", import.meta.url);
    for (const source of ["100%.json", "a%20b.json", process.cwd() + "/100%.json", url])
      console.log((await loadScene(source)).walls.length);`;
  assert.equal(await inNode(join(project("paths", files), "C#"), code), "1\n1\n1\n1");
});

test("in a browser, loadScene takes a URL with a bare percent sign", async () => {
  const folder = project("percent", {
    ...unbundled,
    "main.js": `import { loadScene } from "${dist}/index.js";
      loadScene("100%.map").then(({ walls }) => walls.length)${toTitle}`,
    "100%.map": level,
  });
  assert.equal((await visitFolder(folder)).title, "1");
});

test("installing from a git URL says what to do instead", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "sightline-"));
  context.after(() => rmSync(folder, { recursive: true }));
  // Of the repository, only these files play a part.
  const repository = join(folder, "repository");
  for (const file of ["package.json", "src/web/from_git.cjs"])
    cpSync(join(root, file), join(repository, file));
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  for (const command of [["init"], ["add", "."], [...author, "commit", "-m", "Test"]])
    await run("git", command, { cwd: repository });
  writeFileSync(join(folder, "package.json"), "{}");
  const install = [
    "install",
    "--offline",
    "--no-audit",
    "--cache",
    join(folder, "cache"),
    `git+file://${repository}`,
  ];
  const advice = { stderr: /built first, with Emscripten.*dev npm.*npm install/s };
  await assert.rejects(run("npm", install, { cwd: folder }), advice);
});
