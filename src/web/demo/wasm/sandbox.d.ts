// What Emscripten generates for the `sandbox` target. engine/exports.cpp and engine/host.cpp define its calls.
export interface SandboxModule {
  ccall(name: "command", result: "string", types: ["string"], values: [string]): string;
  _set_host(host: number): void;
  addFunction(callback: (job: number, limit: number) => number, signature: "iii"): number;
  UTF8ToString(address: number): string;
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Uint8Array | string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    unlink(path: string): void;
  };
}

export default function create(options: { printErr(line: string): void }): Promise<SandboxModule>;
