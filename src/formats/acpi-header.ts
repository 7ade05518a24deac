export const ACPI_HEADER_BYTES = 32;

/** The OEM id, table id and creator id in an ACPI table's header, such as `FIRECK`, `FCVMFADT` and `FCAT`. */
export function parseAcpiHeader(header: string): { oem: string; table: string; creator: string } {
  const text = (start: number, end: number): string =>
    header
      .slice(start, end)
      .replace(/[^ -~]/g, " ")
      .trim();
  return { oem: text(10, 16), table: text(16, 24), creator: text(28, 32) };
}
