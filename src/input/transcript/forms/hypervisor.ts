import { XEN } from "../../../sources/hypervisor.ts";
import { once, oneLineFile, type PastedBySource } from "../line-readers.ts";

const CLOCKSOURCES = /^(?:(?:kvm-clock|tsc|hpet|acpi_pm|xen|arch_sys_counter|hyperv_\w+) ?)+$/;

export const HYPERVISOR_FORMS: PastedBySource = {
  xen: {
    file: (path) =>
      path === "/sys/hypervisor/type" ? once(/^xen$/, (type, builder) => builder.merge(XEN, "", { type })) : undefined,
  },
  "xen-capabilities": { file: oneLineFile("xen-capabilities", /^control_d$/) },
  // The clock in use is one of those available.
  clocksource: {
    file: (path) => oneLineFile("clocksource", CLOCKSOURCES)(path.replace("current_clock", "available_clock")),
  },
};
