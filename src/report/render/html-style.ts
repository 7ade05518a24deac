export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1b1f24; --dim: #57606a; --line: #d0d7de; --well: #f5f7f9;
  --operator: #a8430a; --harness: #7537c9; --tenant: #0a6b3d; --mark: #fff6d6; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #11151a; --ink: #e4e9ee; --dim: #9aa5b1; --line: #39424d; --well: #1a2027;
    --operator: #ffa566; --harness: #c8a2ff; --tenant: #62d398; --mark: #3a3212; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1.5rem 1rem 3rem; max-width: 52rem; background: var(--page); color: var(--ink);
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; display: flex; flex-direction: column; }
body.wide { max-width: 90rem; }
h1 { font-size: 1.6rem; margin: 0 0 .5rem; }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem; padding-top: 1rem; border-top: 1px solid var(--line); }
.claim { font-weight: 600; }
header + section > .claim { font-size: 1.2rem; }
.aside, small, th { color: var(--dim); }
.warning { border-left: 4px solid var(--operator); padding: .4rem .8rem; background: var(--well); }
code, pre { font: .85rem/1.45 ui-monospace, monospace; background: var(--well); border-radius: 4px; }
code { padding: .1em .2em; font-size: .88em; }
pre { padding: .7rem; margin: .5rem 0; white-space: pre-wrap; }
table { width: 100%; border-collapse: collapse; margin: .8rem 0; font-size: .92rem; }
th, td { padding: .4rem .6rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th, td:first-child, td.short { overflow-wrap: normal; }
td:first-child { font-weight: 600; }
tr.marked td:first-child { background: var(--mark); }
details { margin: .5rem 0; }
summary { cursor: pointer; color: var(--dim); }
.layer { border: 2px solid var(--line); border-radius: 10px; padding: .5rem .8rem .8rem; }
.layer .layer { margin-top: .5rem; background: var(--well); }
.cards { display: flex; flex-wrap: wrap; gap: .6rem; margin-top: .5rem; }
.card { flex: 1 1 12rem; padding: .3rem .7rem; border: 2px solid var(--line); border-radius: 8px; background: var(--page); }
.operator { border-color: var(--operator); }
.harness { border-color: var(--harness); }
.tenant { border-color: var(--tenant); }
.tree { list-style: none; margin: 0; padding: 0; }
.tree .tree { margin-left: .7rem; padding-left: .9rem; border-left: 2px solid var(--line); }
.tree .card { margin-top: .4rem; }
pre small { font: inherit; }
.outside, .service { width: fit-content; margin: 0 auto; }
.outside { border-style: dashed; }
.channel { text-align: center; color: var(--dim); margin: .2rem 0; font-size: .9rem; }
figure { margin: 1rem 0; }
.timeline { display: grid; grid-template-columns: auto 1fr auto; gap: .3rem .8rem; align-items: center; }
.bar { height: .8rem; min-width: 3px; border-radius: 3px; background: var(--harness); print-color-adjust: exact; }
.disk { flex-basis: 9rem; text-align: center; align-content: center; font-size: .85rem; color: var(--dim); border-width: 1px; border-radius: 1.2rem; }
a { color: inherit; text-decoration-color: var(--dim); }
a.term { text-decoration-style: dotted; }
kbd { font: inherit; font-weight: 600; }
nav ol { columns: 15rem; margin: 1.5rem 0 0; padding: .8rem .8rem .8rem 2.4rem; background: var(--well); border-radius: 8px; }
dt { font-weight: 600; margin-top: .5rem; }
dd { margin: 0; }
@media screen and (max-width: 40rem) {
  h1 { font-size: 1.35rem; }
  header + section > .claim { font-size: 1.05rem; }
  section:has(.diagram), nav, section:has(h2) ~ section { order: 1; }
  thead { display: none; }
  tr, td { display: block; }
  tr { border-bottom: 1px solid var(--line); padding: .4rem 0; }
  td { border: 0; padding: .1rem 0; }
  td:empty { display: none; }
  td[data-column]::before { content: attr(data-column) ": "; color: var(--dim); }
}
@media print {
  body { display: block; font-size: 10.5pt; max-width: none; }
  details::details-content { content-visibility: visible; }
  tr, figure, pre { break-inside: avoid; }
  h2 { break-after: avoid; }
}
`;
