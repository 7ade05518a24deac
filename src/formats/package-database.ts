import { unique } from "../util/text.ts";

// Each function finds one package's version in a database's text, without parsing the thousands of other entries.

/** `1:12.2.0-14+deb12u1`, `3.12.8-r1` or `18.19.0+dfsg` without what the distribution added. */
function upstreamVersion(version: string | undefined): string | undefined {
  return /^(?:\d+:)?(\d+(?:\.\d+)*)/.exec(version ?? "")?.[1];
}

function paragraphAt(text: string, line: string): string {
  const start = text.startsWith(line) ? 0 : text.indexOf(`\n${line}`);
  const end = text.indexOf("\n\n", start + 1);
  return start < 0 ? "" : text.slice(start, end < 0 ? undefined : end);
}

/** /var/lib/dpkg/status: `Package: nodejs`, `Status: install ok installed` and `Version: 18.19.0+dfsg-6`, each on a line. */
export function dpkgVersion(text: string, name: string): string | undefined {
  const entry = paragraphAt(text, `Package: ${name}\n`);
  return /^Status: .* installed$/m.test(entry) ? upstreamVersion(/^Version: (.*)/m.exec(entry)?.[1]) : undefined;
}

/** /lib/apk/db/installed: `P:nodejs` and `V:22.15.1-r0`, each on a line. */
export function apkVersion(text: string, name: string): string | undefined {
  return upstreamVersion(/^V:(.*)/m.exec(paragraphAt(text, `P:${name}\n`))?.[1]);
}

/**
 * Each header in RPM's database starts its strings with the locale, the name and the version: `C\0nodejs\018.20.8\0`.
 * The header of a package that was replaced can stay in a free page, so with two versions neither is given.
 */
export function rpmVersion(text: string, name: string): string | undefined {
  const rests = text.split(`C\0${name}\0`).slice(1);
  const versions = unique(rests.map((rest) => upstreamVersion(rest.slice(0, 40))));
  return versions.length === 1 ? versions[0] : undefined;
}

/** The names in conda-meta, such as `python-3.12.8-h9e4cc4f_1_cpython.json`. */
export function condaVersion(files: readonly string[], name: string): string | undefined {
  const file = files.find((each) => each.startsWith(`${name}-`) && /^\d/.test(each.slice(name.length + 1)));
  return upstreamVersion(file?.slice(name.length + 1));
}
