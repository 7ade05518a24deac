import { looksLikeHost } from "../formats/host-name.ts";
import { replaceHost } from "./hosts.ts";
import { type Names, REACH } from "./names.ts";
import { LETTER, mapAround, wordsIn } from "./words.ts";

const MAIL_OR_HOST = new RegExp(
  `((?<![${LETTER}_.+*-])(?:[${LETTER}_.+-]+@[${LETTER}_.-]+|(?:\\*\\.)?[${LETTER}_-]+(?:\\.[${LETTER}_-]+)+))`,
);

/** `ada@example.com`. A capture mostly holds `...@example.com`. */
export function replaceMail(mail: string, names: Names): string {
  const at = mail.lastIndexOf("@");
  return names.isKept(mail) ? mail : `${names.user(mail.slice(0, at))}@${replaceHost(mail.slice(at + 1), names)}`;
}

function replaceName(name: string, names: Names): string {
  const isAgentsName = wordsIn(name).every(
    ({ text }) => (text.length > 2 && names.isPublic(text)) || names.vendorWords.has(text.toLowerCase()),
  );
  if (isAgentsName || /^<\w+>$/.test(name)) return names.knownWords(name, REACH.user);
  return name.includes("@") && !name.includes(" ")
    ? replaceMail(name, names)
    : names.whole(name, "person", REACH.owner);
}

/** `Ada Lovelace <...@example.com>`. A name goes whole, since one of its words may also be a product's. */
export function replacePerson(text: string, names: Names): string {
  const [, name = text, mail] = /^(.*?) ?<([^<>]*@[^<>]*)>$/s.exec(text) ?? [];
  return mail ? `${replaceName(name, names)} <${replaceMail(mail, names)}>`.trimStart() : replaceName(name, names);
}

/** A subject or issuer. The words that signatures look for stay: `Acme Egress Gateway CA` is `org1 Egress Gateway CA`. */
export function replaceCertificateName(text: string, names: Names): string {
  if (names.isKept(text)) return text;
  const replaceWords = (part: string): string => names.unknownWords(part, "org", REACH.owner);
  return mapAround(text, MAIL_OR_HOST, replaceWords, (word) => {
    if (word.includes("@")) return replaceMail(word, names);
    return looksLikeHost(word) ? replaceHost(word, names) : replaceWords(word);
  });
}
