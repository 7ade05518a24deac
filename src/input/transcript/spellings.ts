const PCI_ROW = /^(?:[0-9a-f]{4,5}:)?([0-9a-f]{2}:[0-9a-f]{2}\.\d .*)/;
const SHARED_GPU = /: Microsoft Corporation (?:Device 008e|Basic Render Driver)\b/;

/** A line of `lspci` or `lscpu` in the form that its source reads, where the tool has another way to say it. */
export function respelled(text: string): string {
  // Hyper-V gives each device a PCI domain of its own.
  const row = PCI_ROW.exec(text)?.[1];
  if (row) return SHARED_GPU.test(row) ? `${row} [1414:008e]` : row;
  // lscpu calls WSL 1 a hypervisor, though it is no VM.
  if (/^Hypervisor vendor: +Windows Subsystem for Linux$/.test(text)) return "Virtualization: wsl";
  // Linux never lists osxsave, but WSL 1 passes on the raw CPU flags. They say nothing of a VM, so drop them.
  return /^[Ff]lags\s*:/.test(text) && / osxsave\b/.test(text) ? "flags: fpu" : text;
}
