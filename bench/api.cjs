// usage: api.cjs FUNCTION INPUT...
// One call of the API in a new process, with the reading that it needs.
const fs = require("node:fs");
const api = require("./dist/api.cjs");

const [name, ...inputs] = process.argv.slice(2);
const filesIn = (path) =>
  fs.statSync(path).isDirectory() ? fs.readdirSync(path).map((file) => `${path}/${file}`) : path;
const captures = inputs.flatMap(filesIn).map((path) => api.readCapture(fs.readFileSync(path)));
const calls = {
  render: () => api.render(api.analyze(captures[0]), "md"),
  check: () => api.check(captures, api.readPolicy(fs.readFileSync("/job/policy.yaml", "utf8"))),
  diff: () => api.diff(...captures),
  compare: () => api.compare(captures),
};
console.log(JSON.stringify(calls[name]()));
