const { google } = require("googleapis");

google.sheets("v4");
require("node:fs").writeFileSync("/tmp/sheets-ready", "");
setInterval(() => {}, 60_000);
