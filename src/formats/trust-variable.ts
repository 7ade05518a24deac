/** The absolute paths in a variable such as SSL_CERT_FILE. Only SSL_CERT_DIR can hold several, separated by colons. */
export function pathsInVariable(name: string, value = ""): string[] {
  const paths = name === "SSL_CERT_DIR" ? value.split(":") : [value];
  return paths.filter((path) => path.startsWith("/")).map((path) => path.replace(/(?<=.)\/$/, ""));
}
