function read_environment(   name, line) {
  for (name in ENVIRON) { line = safe_variable(name, ENVIRON[name]); gsub(/\n/, "?", line); row(line) }
  IS_FOUND = 1
}
