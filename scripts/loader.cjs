// The tail of both forms of the program. Each first defines `places`, which has a key for every part, and `textOf`
// and `bytesOf`, which fetch one. scripts/parts.ts explains the parts.
const vm = require("node:vm");

const loaded = {};

function sourceOf(name) {
  if (name in places) return textOf(name);
  if (`${name}.br` in places)
    return require("node:zlib")
      .brotliDecompressSync(bytesOf(`${name}.br`))
      .toString();
}

function run(name, source) {
  const module = { exports: {} };
  loaded[name] = module;
  const bytecode = `${name}.${process.version}-${process.platform}-${process.arch}.bytecode`;
  const cachedData = bytecode in places ? bytesOf(bytecode) : undefined;
  new vm.Script(source, { filename: name, cachedData }).runInThisContext()(module, load, __filename);
  return module.exports;
}

function load(name) {
  if (loaded[name]) return loaded[name].exports;
  if (name.endsWith(".json")) {
    loaded[name] = { exports: JSON.parse(textOf(name)) };
    return loaded[name].exports;
  }
  const shared = loaded.scan?.exports.chunks?.[name];
  if (shared) return shared();
  const source = sourceOf(name);
  return source ? run(name, source) : require(name);
}

run("scan", textOf("scan")).main();
