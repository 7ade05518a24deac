# What systemd-analyze says of each unit.
function is_unit(word) {
  return word ~ /^[A-Za-z0-9@:_.\\-]+[.](service|target|mount|device|socket|slice|scope|swap|path|timer|automount)$/
}
function is_span(text) { return text ~ /^( ?[0-9.]+(h|min|ms|us|s))+$/ }
function blame_rows(   i, line, unit) {
  for (i = 1; i <= RAWS && ROWS < LIMIT["slowUnits"]; i++) {
    unit = line = tidy(RAW[i]); sub(/.* /, "", unit); sub(/ [^ ]*$/, "", line)
    if (is_unit(unit) && is_span(line)) row("unit=" safe_path(unit) field("took", line))
  }
}
function chain_rows(   i, line, at, took) {
  for (i = 1; i <= RAWS; i++) {
    line = tidy(RAW[i]); sub(/^[| ]*[`|]-/, "", line); at = took = ""
    if (match(line, / [+].*/) && is_span(took = substr(line, RSTART + 2))) line = substr(line, 1, RSTART - 1)
    if (match(line, / @.*/) && is_span(at = substr(line, RSTART + 2))) line = substr(line, 1, RSTART - 1)
    if (is_unit(line)) row("unit=" safe_path(line) field("at", at) field("took", took))
  }
}
