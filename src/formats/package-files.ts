export interface Checksum {
  algorithm: "md5" | "sha1";
  hex: string;
}

/**
 * The checksums of installed files, by path. A line of dpkg's `.md5sums` is `MD5  usr/bin/ls`.
 * apk's `installed` has three lines: `F:usr/bin`, `R:ls` and `Z:Q1` with a SHA-1 in base64.
 */
export function parsePackageFiles(text: string): Map<string, Checksum> {
  const files = new Map<string, Checksum>();
  let [folder, name] = ["", ""];
  for (const line of text.split("\n")) {
    if (line.startsWith("F:")) folder = line.slice(2);
    else if (line.startsWith("R:")) name = line.slice(2);
    else if (line.startsWith("Z:Q1"))
      files.set(`/${folder}/${name}`, { algorithm: "sha1", hex: Buffer.from(line.slice(4), "base64").toString("hex") });
    else if (/^[\da-f]{32} {2}/.test(line))
      files.set(`/${line.slice(34)}`, { algorithm: "md5", hex: line.slice(0, 32) });
  }
  return files;
}
