// In the page, this takes the place of the package's copy of the WebAssembly: see assemble.js.

let compiled: WebAssembly.Module;

export function adopt(module: WebAssembly.Module): void {
  compiled = module;
}

export function wasm(): WebAssembly.Module {
  return compiled;
}
