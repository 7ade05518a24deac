import { InputError } from "../util/errors.ts";

// Every command loads this file, so it imports none of the code that replaces names.

export interface PrivacyOptions {
  /** Replace private names in any format. Markdown and HTML do so anyway. */
  anonymize?: boolean;
  /** Keep the real names, even in Markdown and HTML. */
  keepNames?: boolean;
  /** Names to leave as they are. */
  keep?: readonly string[];
  /** More names to replace, wherever they stand. */
  hide?: readonly string[];
}

/** Whether output in this format gets stand-ins. Throws if the options contradict each other, or would do nothing. */
export function replacesNames({ anonymize, keepNames, keep = [], hide = [] }: PrivacyOptions, format: string): boolean {
  if (![keep, hide].every((names) => Array.isArray(names) && names.every((name) => name?.trim?.())))
    throw new InputError("--keep and --hide each need a name");
  const hasChoices = keep.length + hide.length > 0;
  if (keepNames && (anonymize || hasChoices))
    throw new InputError("--keep-names cannot be combined with --anonymize, --keep or --hide");
  const kept = new Set(keep.map((name) => name.toLowerCase()));
  if (hide.some((name) => kept.has(name.toLowerCase())))
    throw new InputError("the same name was given to --keep and to --hide");
  const replaces = Boolean(anonymize) || (!keepNames && (format === "md" || format === "html"));
  if (hasChoices && !replaces)
    throw new InputError(`the ${format} format keeps real names, so --keep and --hide need --anonymize`);
  return replaces;
}
