// core.wasm as base64, which derive.js generates.
declare const base64: string;
export default base64;
