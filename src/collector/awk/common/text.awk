# Redaction of names that a maker chose, and of the build string of the kernel.
function could_be_secret(word) {
  if (length(word) >= 16 && word ~ /[a-z]/ && word ~ /[A-Z]/ && word ~ /[0-9]/ && word !~ /^0x|[-.\/]/) return 1
  return secret_prefix(word) || word ~ /=.|[A-Za-z]@[A-Za-z][A-Za-z0-9_-]*[.]/
}
function collapsed(words, n,   i, out) {
  for (i = 1; i <= n; i++) if (words[i] != HIDDEN || i == 1 || words[i - 1] != HIDDEN) out = out " " words[i]
  return substr(out, 2)
}
function safe_text(text,   words, n, i) {
  n = split(without_tunnels(text), words, " ")
  for (i = 1; i <= n; i++) if (could_be_secret(words[i])) words[i] = HIDDEN
  return collapsed(words, n)
}
function safe_build(line,   words, n, i, bare, at) {
  n = split(substr(line, 1, 400), words, " ")
  for (i = 1; i <= n; i++) {
    bare = words[i]; sub(/^[(]+/, "", bare); sub(/[),]+$/, "", bare)
    if (bare == "" || listed("signatureBuildWords", words[i])) continue
    if (i < 4 ? !could_be_secret(words[i]) : listed("buildWords", bare)) continue
    if (i > 3 && bare ~ /^[#v]?[0-9][A-Za-z0-9_.:+~-]*$/ && length(bare) < 32 && bare !~ /[A-Z].*[a-z].*[A-Z]/ && \
      bare !~ /[A-Za-z][A-Za-z][A-Za-z][A-Za-z][A-Za-z][A-Za-z][A-Za-z]/) continue
    at = index(words[i], bare); words[i] = substr(words[i], 1, at - 1) HIDDEN substr(words[i], at + length(bare))
  }
  return collapsed(words, n)
}
function build_rows() { if (RAWS) kept_row(safe_build(RAW[1])) }
