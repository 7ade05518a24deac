import { posix } from "node:path";
import { baseName, splitWords } from "../util/text.ts";

// 17 * * * * or @daily, and then the rest
const JOB = /^[ \t]*(?:@\w+|[\d*~]\S*(?:[ \t]+\S+){4})[ \t]+(.+)/gm;
/** These run the word after them, once their own flags and numbers are passed. */
const RUNS_NEXT_WORD =
  /^(?:if|then|else|do|!|\.|source|exec|command|env|nice|ionice|nohup|setsid|stdbuf|time|timeout|chronic|cronic|sudo|systemd-cat|busybox|flock|run-parts|(?:ba|da|a|k|z)?sh|python[\d.]*|perl|ruby|node|php[\d.]*)$/;
const FLAG_OR_SETTING = /^(?:-.*|\w+=.*|[\d.]+[smhd]?)$/;
const SCRIPT = /\.(?:[cm]?js|py|rb|pl|sh|php)$/;
const REDIRECTION = /\d*(?:&?>>?|<)&?\s*[^\s;&|)]+/g;

/**
 * The commands that a crontab runs as root. In the system's format a line names its user:
 *   17 * * * * root cd / && run-parts --report /etc/cron.hourly
 */
export function rootCommands(text: string, format: "system" | "root's own"): string[] {
  return Array.from(text.matchAll(JOB), ([, rest = ""]) => rest).flatMap((rest) => {
    // What follows a bare % is the command's input.
    const job = rest.replace(/(?<!\\)%.*/, "");
    return format === "system" ? (/^root\s+(.+)/.exec(job)?.[1] ?? []) : job;
  });
}

/** The folders in lines such as `PATH=/usr/local/bin:/usr/bin` of a crontab or /etc/environment. */
export function foldersOnPath(text: string): string[] {
  return Array.from(text.matchAll(/^[ \t]*PATH[ \t]*=[ \t]*["']?([^"'\s]+)/gm)).flatMap(([, list = ""]) =>
    list.split(":"),
  );
}

/** The words of one simple command that are run: its program, and what a wrapper or an interpreter is given. */
function wordsRun(words: readonly string[]): string[] {
  const run: string[] = [];
  let isLockNext = false;
  for (const word of words.filter((each) => !FLAG_OR_SETTING.test(each))) {
    const wasLock: boolean = isLockNext;
    isLockNext = !wasLock && baseName(word) === "flock";
    if (wasLock) continue;
    if (word !== ".") run.push(word);
    if (!RUNS_NEXT_WORD.test(baseName(word))) break;
  }
  return run;
}

/** The programs, scripts and folders of scripts that a command line runs by their path. Its data and logs are left out. */
export function pathsRunBy(command: string): string[] {
  let folder: string | undefined;
  const simpleCommands = command
    .replace(/(?:^|\s)#.*/, "")
    .replace(REDIRECTION, " ")
    .replace(/["']/g, "")
    .split(/[;&|()`]|(?<!\S)[{}](?!\S)/);
  return simpleCommands.map(splitWords).flatMap((words) => {
    if (words[0] === "cd") folder = words[1]?.startsWith("/") ? words[1] : undefined;
    return wordsRun(words).flatMap((word, i) => {
      if (/[$*?~]/.test(word)) return [];
      if (word.startsWith("/")) return posix.normalize(word);
      // A bare name is looked for on the PATH, unless it is a script that an interpreter is given.
      return folder && (word.includes("/") || (i > 0 && SCRIPT.test(word))) ? posix.resolve(folder, word) : [];
    });
  });
}
