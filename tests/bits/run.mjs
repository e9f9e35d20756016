// Runs abreast-bits as WebAssembly, and prints its report: node run.mjs FILE.wasm
import { readFileSync } from "node:fs";

const module = readFileSync(process.argv[2]);

// With simd128 off, every backend would still exist, and quietly run on plain floats. Hundreds of
// kernels take a square root, and three given bytes come up by chance once in 16 MB.
for (const [name, opcode] of Object.entries({ "f32x4.sqrt": "fde301", "f64x2.sqrt": "fdef01" })) {
    const count = module.toString("latin1").split(Buffer.from(opcode, "hex").toString("latin1")).length - 1;
    if (count < 100) throw new Error(`the module is not SIMD: it holds ${name} ${count} times`);
}

const { main, memory } = (await WebAssembly.instantiate(module)).instance.exports;
try {
    process.exitCode = main(0, 0);
} finally {
    // See `show` in src/main.rs.
    const [bytes, mark] = [Buffer.from(memory.buffer), Buffer.alloc(32, 0xf5)];
    const start = bytes.indexOf(mark) + mark.length;
    if (start >= mark.length) process.stdout.write(bytes.subarray(start, bytes.indexOf(0, start)));
}
