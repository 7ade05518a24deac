import { SPECS } from "../../../catalogue/generated/source-specs.ts";
import { redactText } from "../../../redact/text.ts";
import { isKept } from "../../../sources/stored-lines.ts";
import { splitOnce } from "../../../util/text.ts";
import type { PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";
import { listsEnvironment } from "./environment.ts";
import { recordRelease } from "./kernel-version.ts";

const OS_RELEASE =
  /^(?:PRETTY_NAME|NAME|VERSION(?:_ID|_CODENAME)?|ID(?:_LIKE)?|\w+_URL|UBUNTU_CODENAME|LOGO|ANSI_COLOR|CPE_NAME)=/;

const MAX_LINE_LENGTH = 120;

/** `NAME="Ubuntu"`. This also looks like an environment variable, so the command decides which it is. */
const assignment: LineReader = (text, context) => {
  if (!OS_RELEASE.test(text)) return false;
  const [name] = splitOnce(text, "=");
  const wasAsked = context.steps.some(({ args }) => args.some((arg) => /release/.test(arg)));
  if (!wasAsked && (listsEnvironment(context) || name.endsWith("_URL"))) return false;
  if (isKept(SPECS["os-release"], text) && (wasAsked || !context.steps.length))
    context.builder.add("os-release", `${name}=${redactText(text.slice(name.length + 1, MAX_LINE_LENGTH))}`, name);
  return true;
};

/** What systemd and getty print on a console, such as `Welcome to Ubuntu 24.04 LTS!` */
const consoleLine: LineReader = (text, { builder }) => {
  const distribution =
    /^Welcome to ((?:Ubuntu|Debian|Fedora|Alpine|Amazon|CentOS|Arch|Rocky|openSUSE)[^!(]{0,60})/.exec(text)?.[1];
  const release = distribution && /\(GNU\/Linux (\d\S+) /.exec(text)?.[1];
  if (distribution) builder.add("os-release", `PRETTY_NAME=${distribution.trim()}`, "PRETTY_NAME");
  if (release) recordRelease(release, builder);
  return Boolean(distribution) || /^\[(?: {2}OK {2}|FAILED|DEPEND)\] |^\S+ login:|^\[sudo\] password/.test(text);
};

export const OS_RELEASE_FORMS: PastedBySource = {
  "os-release": {
    looseLines: [assignment, consoleLine],
    labels: {
      "Operating System": (value, { builder }) => builder.add("os-release", `PRETTY_NAME=${value}`, "PRETTY_NAME"),
    },
  },
};
