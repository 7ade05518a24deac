import type { Document } from "../document.ts";
import { toJson } from "./escape.ts";
import type { Format } from "./formats.ts";
import { renderHtml } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";
import { renderText, type Terminal } from "./text.ts";

/** JSON prints the data itself. The other formats render the document that `toDocument` makes of it. */
export function renderAs<Data>(
  format: Format,
  data: Data,
  toDocument: (data: Data) => Document,
  terminal?: Terminal,
): string {
  if (format === "json") return `${toJson(data)}\n`;
  const document = toDocument(data);
  if (format === "md") return renderMarkdown(document);
  return format === "html" ? renderHtml(document) : renderText(document, terminal);
}
