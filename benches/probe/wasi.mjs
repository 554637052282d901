// Runs a WebAssembly program under Node. Usage: node wasi.mjs FILE [ARGUMENT...]
import { readFileSync } from "node:fs";
import { argv, env, exit } from "node:process";
import { WASI } from "node:wasi";

const wasi = new WASI({ version: "preview1", args: argv.slice(2), env });
// Every clock is the thread's time on the processor, which Rust's library cannot ask for.
const THREAD_CLOCK = 3;
const clock_time_get = (_, ...rest) => wasi.wasiImport.clock_time_get(THREAD_CLOCK, ...rest);
const imports = { wasi_snapshot_preview1: { ...wasi.wasiImport, clock_time_get } };
const { instance } = await WebAssembly.instantiate(readFileSync(argv[2]), imports);
exit(wasi.start(instance));
