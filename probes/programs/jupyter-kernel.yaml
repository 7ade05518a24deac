kind: program
id: jupyter-kernel
name: a Jupyter kernel
role: bystander
about: Its server is the executor. What its cells have imported cannot be seen.
references:
  source: https://github.com/ipython/ipykernel
process: [ipykernel_launcher, ipykernel]
