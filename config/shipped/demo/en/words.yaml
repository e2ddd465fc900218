title: PassTo demo
banner: The real daemon, with a stand-in for Telegram on this machine. Nothing is kept when you leave.
scripted: "The model is scripted: it has prepared lines for the suggested messages, and placeholders for all else. --model brings in a real one."
real: "The model is real: {model}. What you write is sent to it."
starting: Starting Redis, the Router and the workers…
scene: "Scripted scene. {shows}"
you: You
member: Guest
edited: edited
nothing: "That started nothing: the bots take it for ordinary talk. Mention @{router} to ask the team."
reply_for: "The bots take that for ordinary talk, and {task} still waits for your answer. Send it as a reply to the question."
press_for: "The bots take that for ordinary talk, and {task} still waits for you. Press one of the buttons on its card."
rejected: "Your change does not apply, and the last good files stay in force:\n{mistake}"
file_missing: "{name} is no file. Check the path."
file_unread: "{name} cannot be read: {cause}."
file_empty: "{name} is empty, and Telegram sends no empty file."
file_large: "{name} is larger than the {most} MB that a bot may fetch. Send a part of it."

# In the terminal
hint: |

  Your turn. Ctrl-D leaves.
    @{router} …   asks the team; /help says more
    #3 …            replies to message 3
    #3              unfolds it
    #3:1            presses its first button
    #attach PATH    sends a file with your next message
    #               describes the suggested messages, which these send:
  #{scenes}
mended: The files are in order again.
folded: "… {count} more lines: #{number} unfolds them"
file: "#{number} shows it"
reacted: "{emoji} {name} reacted to #{number}"
pressed: "You pressed “{label}”."
pop_up: "Pop-up: {text}"
held: "{name} goes with your next message."
only_notice: "That started no task: the Router answered it alone."
no_message: "There is no message #{number}."
no_button: "Message #{number} has no button {button}."
open: "\nOpen this link in a browser on this machine. Ctrl-C ends the demo."

# On the page
welcome: Code owns the turns. Models own only the words.
how: "This is the team’s group, and you are {name}, its operator. Pick a suggested message, or write to @{router}."
scripted_tag: Scripted
real_tag: Real model
console: Console
suggestions: Suggested messages
tasks: Give a task
meetings: Call a meeting
chat: The group
message: Message
prompt: "@{router} … or /help"
send: Send
reply: Reply
attach: Attach a file
drop_reply: Do not reply
drop_file: Remove the file
working: The team is working…
ready: Your turn.
ended: The demo has ended. passto demo --web starts a new one.
no_script: This page needs JavaScript. Without --web, the demo runs in the terminal.

# Of the scripted model, outside its scenes
unscripted: "This is the script’s placeholder, not an answer to what you wrote."
use_a_model: Run the demo with --model for real answers.
handed_over: "The script ends here. A real model would now plan the approved work, and Builder would carry it out."
