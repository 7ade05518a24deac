#!/usr/bin/env node
// The installed command. It runs the same source as dist/guestscope.cjs, in parts that load as they are needed.
const program = `${__dirname}/../dist/parts/cli-main.cjs`;

if (require("node:fs").existsSync(program)) {
  require(program);
} else {
  console.error("guestscope: not built yet. Run `npm ci` in the checkout first.");
  process.exitCode = 2;
}
