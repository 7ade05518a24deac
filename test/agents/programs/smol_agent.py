import subprocess

from smolagents import OpenAIServerModel, ToolCallingAgent, tool


@tool
def shell(command: str) -> str:
    """Runs a command.

    Args:
        command: What to run.
    """
    return subprocess.run(["sh", "-c", command], capture_output=True, text=True).stdout


ToolCallingAgent(tools=[shell], model=OpenAIServerModel(model_id="mock")).run("Look around.")
