import subprocess

from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.prebuilt import create_react_agent


@tool
def shell(command: str) -> str:
    """Runs a command."""
    return subprocess.run(["sh", "-c", command], capture_output=True, text=True).stdout


create_react_agent(ChatOpenAI(model="mock"), [shell]).invoke({"messages": [("user", "Look around.")]})
