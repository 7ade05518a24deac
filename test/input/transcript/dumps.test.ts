import { describe, expect, it } from "vitest";
import { namesIn, reportOnText, START } from "../../support/transcripts.ts";

// Every input here is made up.

const json = JSON.stringify;

describe("another tool's dump", () => {
  const ansible = (host, facts) => `${host} | SUCCESS => ${json({ ansible_facts: facts }, undefined, 4)}`;
  const lscpu = json({ lscpu: [{ field: "Hypervisor vendor:", data: "VMware" }] });
  const system = { manufacturer: "QEMU", model: "Box", uuid: "canary", sku: "-", virtual: true };

  it.each([
    ["Ansible", `$ ansible a -m setup\n${ansible("a", { ansible_system_vendor: "QEMU" })}`, "qemu"],
    ["a guest's role", '"ansible_virtualization_role": "guest",\n"ansible_virtualization_type": "xen",', "xen"],
    ["JSON cut short", '{\n "dmi": {\n  "serial": "canary",\n  "sys_vendor": "VMware, Inc.",\n  "product_na', "vmware"],
    ["systeminformation", json({ cpu: { manufacturer: "canary" }, system }), "qemu"],
    ["a script's", `$ node info.js\n${json(system)}\nHostname: canary`, "qemu"],
    ["Node's", "{\n  distro: 'Debian',\n  kernel: '4.4.0-19041-Microsoft',\n  serial: 'canary'\n}", "wsl"],
    ["facter", 'dmi => {\n  product => {\n    name => "VMware7,1",\n    uuid => "canary"\n  }\n}', "vmware"],
    ["an old facter", "architecture => amd64\nid => canary\nuptime => 1 day\nvirtual => xenhvm", "xen"],
    ["Salt", "$ salt-call grains.items\nlocal:\n    id:\n        canary\n    virtual:\n        VMware", "vmware"],
    ["lscpu -J", `$ lscpu -J | jq .\n${lscpu}`, "vmware"],
    ["lscpu -J in an SDK's result", json({ command: "lscpu -J", stdout: lscpu }), "vmware"],
    ["hostnamectl", json({ HardwareVendor: "QEMU", HardwareModel: "Box", Location: "canary" }), "qemu"],
    ["lshw", json({ id: "canary", class: "system", claimed: true, product: "Box", vendor: "QEMU" }), "qemu"],
    ["a metric", 'node_dmi_info{chassis_asset_tag="canary",system_vendor="QEMU"} 1', "qemu"],
    ["QEMU's firmware", '"bios_version": "rel-1.16.0-0-prebuilt.qemu.org",', "qemu"],
  ])("is read: %s", (_, text, name) => {
    expect(namesIn(text)).toEqual([name]);
    expect(json(reportOnText(text))).not.toContain("canary");
  });

  it.each([
    '"ansible_virtualization_role": "host",\n"ansible_virtualization_type": "virtualbox",',
    '"ansible_virtualization_type": "kvm",',
    'when: ansible_virtualization_type == "docker"',
    '{"vendor": "VMware", "product_name": "VMware ESXi", "manufacturer": "QEMU", "model": "canary"}',
    '"sys_vendor": "TOKEN=canary",',
    '$ cat fixture.json\n{"sys_vendor": "QEMU"}',
    '$ ansible a -a "cat x"\n{"sys_vendor": "QEMU"}',
  ])("names nothing from %j", (text) => {
    const whole = `${text}\n${START}`;
    expect(namesIn(whole)).toEqual([]);
    expect(json(reportOnText(whole))).not.toContain("canary");
  });

  it("keeps each host apart", () => {
    const text = `${ansible("a", { ansible_system_vendor: "QEMU" })}\n${ansible("b", { ansible_kernel: "6.1.0" })}`;
    expect([1, 2].map((box) => namesIn(text, { box }))).toEqual([["qemu"], []]);
    expect(namesIn(json([{ sys_vendor: "QEMU" }, { sys_vendor: "Acme" }]))).toEqual([]);
  });

  it.each(['{"a": 1}', '{\n "a": 1,\n "b'])("is no broken capture: %j", (text) => {
    expect(() => reportOnText(text)).toThrow(/^it is JSON.*but not a guestscope capture/);
  });
});
