// What neofetch, fastfetch and inxi print of a machine. Their values are DMI's strings, run together.

export interface Product {
  vendor?: string;
  product: string;
  version?: string;
}

/** The value of a label that has the columns of a logo before it, or nothing. */
export function besideLogo(label: "OS" | "Host" | "Kernel", line: string): string | undefined {
  const at = line.indexOf(`${label}: `);
  return at === 0 || (at > 0 && /\s/.test(line.charAt(at - 1))) ? line.slice(at + label.length + 2).trim() : undefined;
}

/** neofetch puts the product's version after its name, and fastfetch puts it in brackets. */
export function fetchedProduct(host: string): Product {
  const plain = /^KVM\/QEMU \((.*?)\)?$/.exec(host)?.[1] ?? host.replace(/^KVM\/QEMU /, "");
  const [, product = plain, version] =
    /^(.+) \(?(\d+\.\d[\w.]*|\d|None|(?:pc|virt)-[\w.-]+|Hyper-V UEFI[\w .]*)\)?$/.exec(plain) ?? [];
  return { product, version };
}

/** `Kernel: 6.1.0` from neofetch, or `Kernel: Linux 6.1.0` from fastfetch. */
export function fetchedRelease(line: string): string | undefined {
  return besideLogo("Kernel", line)?.replace(/^(?:\w+ )?Linux /, "");
}

/** `Machine: Type: Kvm System: QEMU product: Standard PC v: pc-q35-8.2` */
export function inxiProduct(line: string): Product | undefined {
  const [, vendor, product] =
    /^(?:Machine: +)?(?:Type|Device): [\w-]+ System: (.{1,60}?) product: (.{1,80}?)(?: v:| serial:|$)/.exec(line) ?? [];
  return product ? { vendor, product } : undefined;
}
