function log_row(text,   stamp) {
  # A higher priority means that user space wrote the line.
  if (!sub(/^<[0-7]>/, "", text) && text ~ /^<[0-9]+>/) return
  if (match(text, /^\[ *[0-9]+[.][0-9]+\]/)) { stamp = substr(text, 1, RLENGTH); text = substr(text, RLENGTH + 1) }
  sub(/^ ?\[ *[TC][0-9]+\]/, "", text)
  gsub(/ /, "", stamp); sub(/^ +/, "", text); sub(/ +$/, "", text)
  if (length(text) <= LIMIT["logLineLength"] && listed("logLines", text)) row(stamp " " safe_text(text))
}
function read_kernel_log(   n, i, code) {
  n = run("{ " within(LIMIT["commandSeconds"]) "dmesg -r; echo \"ended $?\"; } | " \
    "grep -aE " quoted("^ended [0-9]+$|(^|>|] )(" LIST["logLines"] ") *$"))
  for (i = 1; i < n; i++) log_row(LINE[i])
  code = substr(LINE[n], 7); IS_FOUND = 1
  saw(code == "0" ? "ok" : code == "127" ? "skipped" : code == "137" ? "timeout" : "denied", "")
}
