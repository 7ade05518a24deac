import gradio
import openai

client = openai.OpenAI()


def reply(message, history):
    messages = [*history, {"role": "user", "content": message}]
    return client.chat.completions.create(model="mock", messages=messages).choices[0].message.content


gradio.ChatInterface(reply, analytics_enabled=False).launch(server_port=7860)
