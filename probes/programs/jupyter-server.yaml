kind: program
id: jupyter-server
name: a Jupyter server
role: executor
about: It runs the cells that it is sent, whatever libraries are installed beside it.
references:
  source: https://github.com/jupyter-server/jupyter_server/blob/0db8cb249a4f/jupyter_server/__main__.py
process:
  [
    jupyter-server,
    jupyter-lab,
    jupyter-notebook,
    jupyter-kernelgateway,
    jupyter server,
    jupyter lab,
    jupyter notebook,
    "* -m jupyter_server",
    "* -m jupyterlab",
    "* -m notebook",
  ]
