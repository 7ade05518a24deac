import { bootOnKvm } from "../lab/kvm.ts";
import { itIsObserved } from "../lab/observation.ts";
import { itRerunsTruly, RERUNS } from "../lab/reruns.ts";
import { describeGuest } from "./binaries.ts";

const [NEWEST, MIDDLE, OLDEST] = ["1.16 or later", "1.8 to 1.12", "1.7 or earlier"].map(
  (range) => `Firecracker ${range}`,
);
const [KERNEL, LEGACY_KERNEL] = ["Firecracker's kernel", "Firecracker's kernel without ACPI"];

// Firecracker's own kernel gets its default boot line. Debian's needs its modules, and ACPI to find a disk.
for (const [name, needs, isPci] of [
  ["firecracker-mmio", [NEWEST, KERNEL]],
  ["firecracker-mmio-debian", [NEWEST]],
  ["firecracker-pci", [NEWEST, KERNEL], true],
  ["firecracker-pci-debian", [NEWEST], true],
  ["firecracker-acpi", [MIDDLE, KERNEL]],
  ["firecracker-acpi-debian", [MIDDLE]],
  ["firecracker-no-acpi", [OLDEST, LEGACY_KERNEL]],
]) {
  const files = name.startsWith("firecracker-mmio") ? RERUNS : undefined;
  const start = (firecracker, kernel) =>
    bootOnKvm("machine", "firecracker", {
      name,
      binaries: { firecracker },
      kernel,
      isPci,
      files,
      words: kernel ? null : "",
    });
  describeGuest(name, needs, start, (guest) => {
    for (const user of ["root", "user"]) {
      itIsObserved(guest, user, `${name}-${user}`);
      if (files) itRerunsTruly(guest, user);
    }
  });
}
