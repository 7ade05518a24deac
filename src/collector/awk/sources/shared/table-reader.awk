# Tables of sysfs.
function stored_attribute(store, value,   kind) {
  sub(/^ +/, "", value); sub(/ +$/, "", value); value = substr(value, 1, LIMIT["attributeLength"])
  if (value == "" || store == "text") return safe_text(value)
  if (store == "path") return safe_path(value)
  if (store == "parent-name") return sub(/\/[^\/]*$/, "", value) ? base_name(value) : ""
  if (store == "mapper-uuid" && match(value, /^(CRYPT-[A-Z0-9]+|LVM|mpath)-/)) kind = substr(value, 1, RLENGTH)
  return kind digest(value)
}
function attribute_code(file) {
  if (file == ".") return "; cd -P \"$d\" && echo \"value $d/. $PWD\""
  if (file !~ /\/$/) return "; want \"$d/" file "\""
  return "; for f in \"$d\"/" file "*; do there \"$f\" && echo \"value $d/" file " ${f##*/}\"; done"
}
# Each attribute is KEY=FILE=STORE.
function read_table(paths, attributes,   list, keys, files, stores, n, i, j, k, code, words, folders,
    line, value, seen) {
  n = split(attributes, list, " ")
  for (i = 1; i <= n; i++) {
    split(list[i], words, "="); keys[i] = words[1]; files[i] = words[2]; stores[i] = words[3]
    code = code attribute_code(files[i])
  }
  folders = paths = reachable(paths, 0); gsub(/\/[^\/ ]*[*][^ ]*/, "", folders)
  fetch("for d in " folders "; do there \"$d\" && { [ -r \"$d\" ] && [ -x \"$d\" ] && echo table || " \
    "echo \"!denied $d\"; }; done; for d in " paths "; do [ -d \"$d\" ] || continue; echo \"entry $d\"" code "; done", \
    attributes !~ /serial|compatible/)
  for (i = 1; i <= NOTES; i++) {
    split(NOTE[i], words, " ")
    if (words[1] == "table") IS_FOUND = 1
    if (words[1] != "value") continue
    TEXT[words[2], 1] = (words[2] in STATE ? TEXT[words[2], 1] "," : "") words[3]
    STATE[words[2]] = "ok"; LINES[words[2]] = 1
  }
  for (i = 1; i <= NOTES; i++) {
    if (NOTE[i] !~ /^entry /) continue
    line = "name=" base_name(NOTE[i])
    for (j = 1; j <= n && !((ID " drop") in LIST && listed(ID " drop", line " ")); j++) {
      value = ""; RAWS = 0; take(substr(NOTE[i], 7) "/" files[j])
      for (k = 1; k <= RAWS; k++) value = value " " RAW[k]
      line = line field(keys[j], stored_attribute(stores[j], value))
    }
    if (is_kept(line " ") && !seen[line]++) row(line)
  }
}
