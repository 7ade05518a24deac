function acpi_name(header, from, size) { return tidy(substr(header, from, size)) }
function acpi_row(header) {
  row(field("oem", acpi_name(header, 11, 6)) field("table", acpi_name(header, 17, 8)) \
    field("creator", acpi_name(header, 29, 4)))
}
function read_acpi(paths,   n) {
  n = look("for f in " paths "; do there $f || continue; [ -f $f ] && true <$f || " \
    "{ echo \"!denied $f\"; continue; }; printf :; head -c 32 $f | tr -c \" -~\" \" \"; echo; break; done")
  if (n && length(LINE[1]) > 32) acpi_row(substr(LINE[1], 2))
  else if (n) saw("masked", "")
}
