# What a model is told of a message that holds no words. Square brackets set it off from what people typed.
animation: "[GIF]"
checklist: "[checklist: {title} {tasks}]"
contact: "[contact: {details}]"
dice: "[dice: {emoji} shows {value}]"
game: "[game: {details}]"
giveaway: "[giveaway for {winners} winners: {prize}]"
giveaway_winners: "[winners of a giveaway: {names}]"
invoice: "[invoice: {details}, {amount} in the smallest unit of {currency}]"
location: "[location: {latitude}, {longitude}]"
poll: "[poll: {question} {options}]"
sticker: "[sticker: {emoji}]"
venue: "[venue: {details} ({latitude}, {longitude})]"

# Parts of those.
open_task: "☐ {text}"
done_task: "☑ {text}"
option: "{text} ({votes})"
correct_option: "{text} ({votes}, correct)"
poll_note: "[note on the poll: {text}]"

# `kind` is the Bot API's name for it.
unreadable: "[{kind}: not readable]"
