// The bundle's `string-width`. The library runs a very large emoji pattern on every string, which ASCII does not need.
const stringWidth = require("../node_modules/string-width");

module.exports = (text) => (typeof text === "string" && /^[ -~]*$/.test(text) ? text.length : stringWidth(text));
