// What Emscripten generates for the `sandbox` target. engine/exports.cpp defines its one call.
export interface SandboxModule {
  ccall(name: "command", result: "string", types: ["string"], values: [string]): string;
  FS: {
    mkdir(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    unlink(path: string): void;
  };
}

export default function create(): Promise<SandboxModule>;
