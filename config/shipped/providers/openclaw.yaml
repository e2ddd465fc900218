# The providers that OpenClaw knows without a definition. apiKey lists the variables that may hold the key.
anthropic: {api: anthropic-messages, apiKey: [ANTHROPIC_API_KEY]}
openai: {apiKey: [OPENAI_API_KEY]}
deepseek: {baseUrl: "https://api.deepseek.com", apiKey: [DEEPSEEK_API_KEY]}
google:
  baseUrl: https://generativelanguage.googleapis.com/v1beta/openai
  apiKey: [GEMINI_API_KEY, GOOGLE_API_KEY]
groq: {baseUrl: "https://api.groq.com/openai/v1", apiKey: [GROQ_API_KEY]}
mistral: {baseUrl: "https://api.mistral.ai/v1", apiKey: [MISTRAL_API_KEY]}
moonshot: {baseUrl: "https://api.moonshot.ai/v1", apiKey: [MOONSHOT_API_KEY]}
ollama: {api: ollama, baseUrl: "http://127.0.0.1:11434", apiKey: []}
openrouter: {baseUrl: "https://openrouter.ai/api/v1", apiKey: [OPENROUTER_API_KEY]}
xai: {baseUrl: "https://api.x.ai/v1", apiKey: [XAI_API_KEY]}
zai: {baseUrl: "https://api.z.ai/api/paas/v4", apiKey: [ZAI_API_KEY, Z_AI_API_KEY]}
