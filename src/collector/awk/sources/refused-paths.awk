function read_refused_paths(   i) {
  for (i = 1; i <= REFUSED_COUNT && i <= LIMIT["refusedPaths"]; i++) row(REFUSED[i])
  if (REFUSED_COUNT > LIMIT["refusedPaths"]) saw("truncated", "")
  IS_FOUND = 1
}
