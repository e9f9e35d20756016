// Runs abreast-bits as WebAssembly, and prints its report: node run.mjs FILE.wasm
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));

// With simd128 off, every backend would still exist, and quietly run on plain floats.
const features = WebAssembly.Module.customSections(module, "target_features").map((bytes) => Buffer.from(bytes));
if (!features.some((list) => list.includes("simd128"))) throw new Error("the module is not built with simd128");

const { main, memory } = (await WebAssembly.instantiate(module)).exports;
try {
    process.exitCode = main(0, 0);
} finally {
    // See `show` in src/main.rs.
    const [bytes, mark] = [Buffer.from(memory.buffer), Buffer.alloc(32, 0xf5)];
    const start = bytes.indexOf(mark) + mark.length;
    if (start >= mark.length) process.stdout.write(bytes.subarray(start, bytes.indexOf(0, start)));
}
