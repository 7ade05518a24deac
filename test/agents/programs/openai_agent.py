import subprocess

from agents import Agent, Runner, function_tool, set_default_openai_api, set_tracing_disabled


@function_tool
def shell(command: str) -> str:
    return subprocess.run(["sh", "-c", command], capture_output=True, text=True).stdout


set_default_openai_api("chat_completions")
set_tracing_disabled(True)
Runner.run_sync(Agent(name="Lab", model="mock", tools=[shell]), "Look around.")
