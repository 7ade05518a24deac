function cpu_value(first, name, otherwise,   keys, n, i) {
  n = split(CPU_KEYS[name], keys, ",")
  for (i = 1; i <= n; i++) if (keys[i] in first && first[keys[i]] != "") return first[keys[i]]
  return otherwise
}
function cpu_rows(   i, key, value, first, processors, machine) {
  for (i = 1; i <= RAWS; i++) {
    key = value = RAW[i]
    sub(/[ \t]*:.*/, "", key)
    if (key == "processor") processors++
    else if (!(key in first)) { sub(/^[^:]*:[ \t]*/, "", value); first[key] = value }
    if (machine == "" && match(RAW[i], / machine = [0-9]+$/)) machine = substr(RAW[i], RSTART + 11)
  }
  value = "flags" in first ? (index(" " first["flags"] " ", " hypervisor ") ? "yes" : "no") : ""
  row(field("count", cpu_value(first, "count", processors)) field("vendor", cpu_value(first, "vendor", "")) \
    field("model", cpu_value(first, "model", machine)) field("hypervisor", value))
}
