forwarded: I have kept what you forwarded. Write what the team should do with it.
overflow: "{task} takes {most:,} characters of forwards, so this one and those after it were left out. Send them as a file."
in_part: "The team got the rest, but I cannot read {kind}."
waits:
  for_summary: "{agent} is at work, so your reply waits for the next summary."
  for_approval: "{agent} gets your reply once an operator has answered the approval card, which it does not change."
refusal:
  unreadable: "I cannot read {kind}. Please write it, or send it as a document or a picture."
# By the Bot API's names.
kind:
  voice: a voice message
  audio: an audio file
  video: a video
  video_note: a video message
  live_photo: a live photo
  animation: a GIF
  story: a story
  paid_media: paid media
  passport_data: Telegram Passport data
  photo: a further picture inside a message
  document: a further file inside a message
  unknown: this kind of content
