import type { Document } from "../document.ts";
import { toJson } from "./escape.ts";
import type { Format } from "./formats.ts";
import { renderHtml } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";
import { type Paint, renderText } from "./text.ts";

/** JSON is the data itself. The other formats are its document. */
export function renderAs<Data>(
  format: Format,
  data: Data,
  toDocument: (data: Data) => Document,
  paint?: Paint,
): string {
  if (format === "json") return `${toJson(data)}\n`;
  const document = toDocument(data);
  return format === "md"
    ? renderMarkdown(document)
    : format === "html"
      ? renderHtml(document)
      : renderText(document, paint);
}
