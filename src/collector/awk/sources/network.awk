function hex_number(text,   value) {
  for (; text != ""; text = substr(text, 2)) value = value * 16 + index("0123456789abcdef", substr(text, 1, 1)) - 1
  return value + 0
}
function interface_rows(   i) { for (i = 1; i <= RAWS; i++) if (sub(/:.*/, "", RAW[i])) row(RAW[i]) }
function ipv4_rows(   i, n, words, address, seen) {
  for (i = 1; i < RAWS; i++) {
    n = split(RAW[i], words, " "); address = words[n]
    if (index(RAW[i + 1], "/32 host LOCAL") && !seen[address]++) row("address=" address)
  }
}
function ipv6_rows(   i, words) {
  for (i = 1; i <= RAWS; i++) {
    if (!split(RAW[i], words, " ") || length(words[1]) != 32) continue
    gsub(/..../, ":&", words[1])
    row("address=" substr(words[1], 2) " prefix=" hex_number(words[3] "") field("dev", words[6] ""))
  }
}
