import type { PastedBySource } from "../line-readers.ts";
import { ACPI_FORMS } from "./acpi.ts";
import { BOOT_FORMS } from "./boot.ts";
import { CMDLINE_FORMS } from "./cmdline.ts";
import { CONTAINER_NAME_FORMS } from "./container-name.ts";
import { CPU_FORMS } from "./cpu.ts";
import { DETECT_VIRT_FORMS } from "./detect-virt.ts";
import { DEVICE_TREE_FORMS } from "./device-tree.ts";
import { DISKS_FORMS } from "./disks.ts";
import { DMI_FORMS } from "./dmi.ts";
import { ENVIRONMENT_FORMS } from "./environment.ts";
import { HOSTNAME_FORMS } from "./hostname.ts";
import { HOSTS_FORMS } from "./hosts.ts";
import { HYPERVISOR_FORMS } from "./hypervisor.ts";
import { INTERRUPTS_FORMS } from "./interrupts.ts";
import { KERNEL_LOG_FORMS } from "./kernel-log.ts";
import { KERNEL_VERSION_FORMS } from "./kernel-version.ts";
import { MARKERS_FORMS } from "./markers.ts";
import { MEMORY_FORMS } from "./memory.ts";
import { MOUNTS_FORMS } from "./mounts.ts";
import { NAMESPACES_FORMS } from "./namespaces.ts";
import { NETWORK_FORMS } from "./network.ts";
import { OS_RELEASE_FORMS } from "./os-release.ts";
import { PCI_FORMS } from "./pci.ts";
import { PROCESSES_FORMS } from "./processes.ts";
import { PROGRAMS_FORMS } from "./programs.ts";
import { SOCKETS_FORMS } from "./sockets.ts";
import { TENANT_FORMS } from "./tenant.ts";
import { TLS_FORMS } from "./tls.ts";
import { UNIT_TIMES_FORMS } from "./unit-times.ts";
import { VAULT_FORMS } from "./vault.ts";
import { VIRTIO_FORMS } from "./virtio.ts";

export const PASTED: PastedBySource = {
  ...ACPI_FORMS,
  ...BOOT_FORMS,
  ...CMDLINE_FORMS,
  ...CONTAINER_NAME_FORMS,
  ...CPU_FORMS,
  ...DETECT_VIRT_FORMS,
  ...DEVICE_TREE_FORMS,
  ...DISKS_FORMS,
  ...DMI_FORMS,
  ...ENVIRONMENT_FORMS,
  ...HOSTNAME_FORMS,
  ...HOSTS_FORMS,
  ...HYPERVISOR_FORMS,
  ...INTERRUPTS_FORMS,
  ...KERNEL_LOG_FORMS,
  ...KERNEL_VERSION_FORMS,
  ...MARKERS_FORMS,
  ...MEMORY_FORMS,
  ...MOUNTS_FORMS,
  ...NAMESPACES_FORMS,
  ...NETWORK_FORMS,
  ...OS_RELEASE_FORMS,
  ...PCI_FORMS,
  ...PROCESSES_FORMS,
  ...PROGRAMS_FORMS,
  ...SOCKETS_FORMS,
  ...TENANT_FORMS,
  ...TLS_FORMS,
  ...UNIT_TIMES_FORMS,
  ...VAULT_FORMS,
  ...VIRTIO_FORMS,
};
