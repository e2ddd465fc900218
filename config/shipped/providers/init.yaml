# What `passto init` offers. `key` is the variable that holds the key. A provider with no `keys_at` may need none.
anthropic:
  api: anthropic
  model: claude-sonnet-5-6
  key: ANTHROPIC_API_KEY
  keys_at: https://platform.claude.com
openai:
  key: OPENAI_API_KEY
  keys_at: https://platform.openai.com
deepseek:
  base_url: https://api.deepseek.com
  model: deepseek-flash
  key: DEEPSEEK_API_KEY
  keys_at: https://platform.deepseek.com
gemini:
  base_url: https://generativelanguage.googleapis.com/v1beta/openai
  model: gemini-3-flash-preview
  key: GEMINI_API_KEY
  keys_at: https://aistudio.google.com
glm:
  base_url: https://api.z.ai/api/paas/v4
  model: glm-5
  key: GLM_API_KEY
  keys_at: https://z.ai
ollama:
  base_url: http://127.0.0.1:11434/v1
  model: qwen3
other: {}
