#!/usr/bin/env node
// Runs the program from dist/parts, reading only the parts that a command uses. scripts/parts.ts explains them.
const { existsSync, readFileSync } = require("node:fs");

const pathOf = (name) => `${__dirname}/../dist/parts/${name}`;
const has = (name) => existsSync(pathOf(name));
const textOf = (name) => readFileSync(pathOf(name), "utf8");
const bytesOf = (name) => readFileSync(pathOf(name));

if (!has("scan")) {
  console.error("guestscope: not built yet. Run `npm ci` in the checkout first.");
  process.exit(2);
}

// The loader. dist/guestscope.cjs ends with the same lines, and has its own `has`, `textOf` and `bytesOf`.
const vm = require("node:vm");

const loaded = {};

function sourceOf(name) {
  if (has(name)) return textOf(name);
  const { brotliDecompressSync } = require("node:zlib");
  return brotliDecompressSync(bytesOf(`${name}.br`)).toString();
}

function run(name, source) {
  const module = { exports: {} };
  loaded[name] = module;
  const bytecode = `${name}.${process.version}-${process.platform}-${process.arch}.bytecode`;
  const cachedData = has(bytecode) ? bytesOf(bytecode) : undefined;
  new vm.Script(source, { filename: name, cachedData }).runInThisContext()(module, load, __filename);
  return module.exports;
}

function load(name) {
  if (loaded[name]) return loaded[name].exports;
  if (name.endsWith(".json")) {
    loaded[name] = { exports: JSON.parse(textOf(name)) };
    return loaded[name].exports;
  }
  if (!name.startsWith("./")) return require(name);
  const shared = loaded.scan?.exports.chunks?.[name];
  return shared ? shared() : run(name, sourceOf(name));
}

run("scan", textOf("scan")).main();
