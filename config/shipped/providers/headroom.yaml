# Tokens for an answer with its reasoning: at first, and once that was cut off. A model's own `max_tokens`
# replaces both. The first pattern that is found in the model's id counts.
'claude-[a-z]+-5': {first: 64000, most: 128000}
'claude-[a-z]+-4[-.][5-9]': {first: 32000, most: 64000}
'gpt-[56](?!.*chat)': {first: 32000, most: 128000}
'deepseek-(flash|reasoner|v4)': {first: 32000, most: 64000}
'gemini-(2\.5|3)': {first: 32000, most: 64000}
'glm-(4\.[67]|5)': {first: 32000, most: 64000}
