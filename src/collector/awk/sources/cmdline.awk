function boot_line_rows(   i, line) {
  for (i = 1; i <= RAWS; i++) line = line " " RAW[i]
  row(safe_boot_line(line))
}
