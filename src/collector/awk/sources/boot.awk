function digest_rows(   line) {
  if (!RAWS) return
  line = RAW[1]; gsub(/-/, "", line)
  row(digest(line))
}
