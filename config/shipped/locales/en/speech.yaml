speech:
  heard: "Heard:"
  "off": This team cannot listen to voice notes or other recordings yet. Please write it, or ask an operator to set speech in the config.
  silence: I heard no words in that recording. Please record it again, or write it.
  damaged: That recording is damaged, or in a format that I cannot play. Please record it again, or write it.
  too_long: "That recording is longer than {most}, the most that I listen to. Please send it in parts."
  too_large: That recording is too large (the limit is 20 MB). Please send it in parts.
  too_slow: I could not put that recording into words in time. Please send it again, or write it.
  not_fetched: I could not fetch that recording from Telegram. Please send it again, or write it.
  no_model: "The speech model did not run, so please write it. An operator can find the cause with: passto doctor"
  failed: "I could not put that recording into words: {cause}. Please write it."
unreadable:
  recording: I listen to a recording when a mention replies to it. Reply to this one, and say what to do with it.
