function unescape(text,   out) {
  while (match(text, /\\[0-3][0-7][0-7]/)) {
    out = out substr(text, 1, RSTART - 1) sprintf("%c", substr(text, RSTART + 1, 1) * 64 + \
      substr(text, RSTART + 2, 1) * 8 + substr(text, RSTART + 3, 1))
    text = substr(text, RSTART + 4)
  }
  text = out text; gsub(/\n/, "?", text)
  return text
}
# Splits a line of mountinfo into MOUNT.
function parse_mount(line,   parts, n, dash) {
  n = split(line, parts, /[ ]/)
  for (dash = 7; dash <= n && parts[dash] != "-"; dash++) continue
  MOUNT["id"] = parts[1]; MOUNT["parent"] = parts[2]
  MOUNT["dev"] = parts[3]; MOUNT["root"] = unescape(parts[4] ""); MOUNT["at"] = unescape(parts[5] "")
  MOUNT["type"] = parts[dash + 1]; MOUNT["source"] = unescape(parts[dash + 2] "")
  MOUNT["options"] = parts[6] "," parts[dash + 3]
  MOUNT["mode"] = MOUNT["options"] ~ /(^|,)ro(,|$)/ ? "ro" : "rw"
  return dash <= n && MOUNT["dev"] ~ /^[0-9]+:[0-9]+$/ && MOUNT["at"] ~ /^\//
}
function safe_mount_source(source) {
  if (source ~ /^\/\//) return "//" safe_url(substr(source, 3), 1)
  if (source ~ /^(\/dev\/[A-Za-z0-9_\/-]+:)+\/dev\/[A-Za-z0-9_\/-]+$/) return safe_path(source)
  if (source ~ /[:@]/) return safe_url(source, 1)
  sub(/[?#;,= ].*/, "", source)
  return safe_path(source)
}
function mount_row(line,   options, n, i, option, kept, source) {
  if (!parse_mount(line)) return ""
  if (COMPACT && MOUNT["type"] ~ /^(cgroup2?|devpts|mqueue|bpf|(debug|trace|security|config|hugetlb|auto|ram)fs)$/) {
    IS_TRIMMED = 1
    if (MOUNT["root"] == "/") return ""
  }
  n = split(MOUNT["options"], options, ",")
  for (i = 1; i <= n; i++) {
    if (!index(options[i], "=") || !listed("mountOptions", option = unescape(options[i]))) continue
    sub(/:.*/, "", option)
    kept = kept "," substr(option, 1, index(option, "=")) safe_path(substr(option, index(option, "=") + 1))
  }
  source = MOUNT["source"] == MOUNT["type"] ? "" : safe_mount_source(MOUNT["source"])
  return field("at", safe_path(MOUNT["at"])) field("type", safe_path(MOUNT["type"])) field("source", source) \
    field("root", MOUNT["root"] == "/" ? "" : safe_path(MOUNT["root"])) \
    field("dev", COMPACT || MOUNT["dev"] ~ /^0:/ ? "" : MOUNT["dev"]) field("mode", MOUNT["mode"]) \
    field("options", substr(kept, 2)) (COMPACT ? "" : field("id", MOUNT["id"]) field("parent", MOUNT["parent"]))
}
function mount_rows(   i) { for (i = 1; i <= RAWS; i++) row(mount_row(RAW[i])) }
