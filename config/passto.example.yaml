# Copy this file to passto.yaml and .env.example to .env, both in this folder, and fill in .env.
# `passto check` tests the result. docs/config.md has every key. Most edits apply without a restart.

operators: []  # your Telegram user id, which PassTo prints beside the first group's
timezone: UTC  # such as Asia/Shanghai

models:
  main:
    provider: anthropic  # or openai, with the base_url of DeepSeek, Gemini, GLM, Ollama or llama.cpp
    model: claude-sonnet-5-6
    api_key: ${ANTHROPIC_API_KEY}

agents:
  router:
    token: ${ROUTER_TOKEN}
    group_policy: allowlist  # open, allowlist or disabled
    groups: []  # write to the Router in your group, and PassTo prints the line to put here
  brain:
    token: ${BRAIN_TOKEN:-}
    group_policy: open  # wherever the Router is admitted
  builder:
    token: ${BUILDER_TOKEN:-}
    group_policy: open
    tools: [files, fetch, shell]  # add search, images, or a name from mcp_servers

# An MCP server's tools wait for an operator's approval, unless they are listed under read:
# mcp_servers:
#   shop: {command: [python, shop_server.py], read: [get_price]}

# Web search for any model, and pictures:
# search: {provider: searxng, url: "http://127.0.0.1:8888"}
# images: {model: gpt-image-1, api_key: "${OPENAI_API_KEY}", price: 0.04}

# Voice notes. With {provider: local}, they stay on this machine:
# speech: {provider: openai, model: gpt-transcribe, api_key: "${OPENAI_API_KEY}"}

# Code that Builder may change, and publish as a pull request on an operator's yes:
# repositories:
#   shop:
#     url: https://github.com/acme/shop.git
#     groups: [-1001234567890]
#     token: ${SHOP_TOKEN}
#     forge: github
#     setup: python -m venv .venv && .venv/bin/pip install -e . pytest
#     check: .venv/bin/pytest -q

limits:
  deadline: 15m
  task_budget: 1.00  # dollars
  daily_budget: 20.00  # dollars for each group

# To start with one bot, leave the workers' tokens empty and let the Router speak for the team:
# groups:
#   -1001234567890: {voice: single}
