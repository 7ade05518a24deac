function interrupt_rows(   i, j, n, words, total) {
  for (i = 1; i <= RAWS; i++) {
    n = split(RAW[i], words, " "); total = 0
    for (j = 2; j <= n && words[j] ~ /^[0-9]+$/; j++) total += words[j]
    if (j > 2 && j <= n && words[1] ~ /^[0-9]+:$/) kept_row(field("name", words[n]) " count=" total)
  }
}
