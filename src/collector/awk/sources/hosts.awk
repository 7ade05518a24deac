# Only entries are kept. Any other line of these files could hold anything.
function is_address(word) {
  return word ~ /^([0-9]+[.][0-9]+[.][0-9]+[.][0-9]+|[0-9A-Fa-f:.]*:[0-9A-Fa-f:.]*:[0-9A-Fa-f:.]*)$/
}
function host_rows(   i, j, n, line, words) {
  for (i = 1; i <= RAWS; i++) {
    line = RAW[i]
    if (line ~ /^# Kubernetes-managed hosts file/) { row("# Kubernetes-managed hosts file"); continue }
    sub(/#.*/, "", line); n = split(line, words, " "); line = ""
    for (j = 2; j <= n && words[j] ~ /^[A-Za-z0-9_(][A-Za-z0-9_.()-]*$/; j++) line = line " " safe_text(words[j])
    if (j > n && line != "" && is_address(words[1])) row(words[1] line)
  }
}
function resolver_rows(   i, words) {
  for (i = 1; i <= RAWS; i++) {
    if (split(RAW[i], words, /[ \t\r#;%]+/) < 2 || words[1] != "nameserver") continue
    if (is_address(words[2])) row("nameserver " words[2])
  }
}
