# By language, words that the local model takes for the start of a recording, and whose writing it follows.
prompts:
  zh: 以下是普通话的句子，使用简体中文。
