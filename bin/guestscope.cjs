#!/usr/bin/env node
const start = `${__dirname}/../dist/parts/start.cjs`;
if (require("node:fs").existsSync(start)) {
  require(start);
} else {
  console.error("guestscope: not built yet. Run `npm ci` in the checkout first.");
  process.exitCode = 2;
}
