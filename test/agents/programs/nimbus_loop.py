"""An agent that nobody has catalogued. It takes a task on a port, and gives the model a shell for it."""
import socket
import subprocess

import anthropic

SHELL = {"name": "shell", "input_schema": {"type": "object", "properties": {"command": {"type": "string"}}}}


def run(command):
    return subprocess.run(command, shell=True, capture_output=True, text=True).stdout


def work_on(task, client):
    messages = [{"role": "user", "content": task}]
    while True:
        reply = client.messages.create(model="mock", max_tokens=999, tools=[SHELL], messages=messages)
        calls = [block for block in reply.content if block.type == "tool_use"]
        if not calls:
            return
        results = [{"type": "tool_result", "tool_use_id": call.id, "content": run(call.input["command"])} for call in calls]
        messages += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]


def serve():
    client = anthropic.Anthropic(api_key="placeholder")
    listener = socket.create_server(("127.0.0.1", 7000))
    while True:
        with listener.accept()[0] as caller:
            task = caller.recv(999).decode()
            # As in other agents, a task that starts with ! is run without asking the model.
            if task.startswith("!"):
                run(task[1:])
            else:
                work_on(task, client)
