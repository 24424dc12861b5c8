// node flatten_in_node.js PACKAGE SOLVER.msc [FLAG...] MODEL.mzn...
//
// Flattens each model with the WebAssembly build of MiniZinc in the folder PACKAGE (npm's
// `minizinc`), which is how the tests reach versions that Debian lacks. MODEL.fzn gets the
// FlatZinc, or nothing if flattening fails, and MODEL.log gets MiniZinc's warnings and errors.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const v8 = require("node:v8");
const vm = require("node:vm");

// The models are so small that optimising MiniZinc's code takes longer than running it.
v8.setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");

/** Starts the package's web worker in this thread, and returns a function that sends it a job. */
async function startWorker(folder) {
  const events = new EventTarget();
  const waiting = {};
  globalThis.addEventListener = events.addEventListener.bind(events);
  globalThis.postMessage = (message) => waiting[message.type]?.(message);
  const script = path.join(folder, "minizinc-worker.js");
  const parameters = ["require", "__filename", "__dirname"];
  vm.compileFunction(fs.readFileSync(script, "utf8"), parameters)(require, script, folder);

  const ask = (data, answer = "exit") =>
    new Promise((resolve) => {
      waiting[answer] = resolve;
      events.dispatchEvent(new MessageEvent("message", { data }));
    });
  const [wasmURL, dataURL] = ["wasm", "data"].map((kind) => path.join(folder, `minizinc.${kind}`));
  await ask({ wasmURL, dataURL }, "ready");
  return ask;
}

/** The worker has a file system of its own, so each job carries the solver's files. */
function solverFiles(configuration) {
  const solver = JSON.parse(fs.readFileSync(configuration, "utf8"));
  const library = path.resolve(path.dirname(configuration), solver.mznlib);
  return Object.fromEntries([
    ["graft.msc", JSON.stringify({ ...solver, mznlib: "/minizinc/graft" })],
    ...fs.readdirSync(library).map((name) => [`graft/${name}`, fs.readFileSync(path.join(library, name))]),
  ]);
}

async function main([packageFolder, configuration, ...words]) {
  const ask = await startWorker(path.resolve(packageFolder, "dist"));
  const solver = solverFiles(configuration);
  const flags = words.filter((word) => !word.endsWith(".mzn"));
  for (const model of words.filter((word) => word.endsWith(".mzn"))) {
    const done = await ask({
      args: ["--solver", "graft.msc", "--compile", ...flags, "model.mzn"],
      files: { ...solver, "model.mzn": fs.readFileSync(model) },
      outputFiles: ["model.fzn"],
    });
    fs.writeFileSync(model.replace(/mzn$/, "fzn"), done.code === 0 ? done.outputFiles["model.fzn"] : "");
    fs.writeFileSync(model.replace(/mzn$/, "log"), done.stderr ?? done.message ?? "");
  }
  process.exitCode = 0; // The worker leaves its last job's status here.
}

main(process.argv.slice(2));
