// The server draws every message. This only fetches them, and sends what the member does.

const POLL = 300; // milliseconds
const NOTICE = 8000;
const DOUBLE_CLICK = 1000;
const NEAR_THE_END = 120; // pixels

const [main, messages, composer, notice, mistake, status, replying, attached] = [
  "main", "#messages", "#composer", "#notice", "#mistake", "#status", "#replying", "#attached",
].map((selector) => document.querySelector(selector));
const { text, reply, file } = composer.elements;
let follows = true;
let noticeTimer;
let isSending = false;
let lastPost = {};

function ask(path, options) {
  return fetch(`${path}?lang=${document.documentElement.lang}`, options);
}

function tell(words) {
  notice.textContent = words;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE);
}

function hold(chip, words) {
  chip.hidden = !words;
  chip.querySelector("span").textContent = words;
}

function replyTo(number, about) {
  reply.value = number;
  hold(replying, about);
  keepDraft();
}

// Each demo has a path of its own, so a draft never replies to another demo's message.
function keepDraft() {
  const about = replying.querySelector("span").textContent;
  sessionStorage.setItem(location.pathname, JSON.stringify([text.value, reply.value, about]));
}

function restoreDraft() {
  const [draft, number, about] = JSON.parse(sessionStorage.getItem(location.pathname)) ?? [text.value, "", ""];
  text.value = draft;
  replyTo(number, about);
}

function dropFile() {
  file.value = "";
  hold(attached, "");
}

function show(html) {
  const drawn = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const message of [...drawn.content.children]) {
    const old = document.getElementById(message.id);
    if (!old) {
      messages.append(message);
      continue;
    }
    const hadFocus = old.contains(document.activeElement);
    if (old.querySelector("details[open]")) message.querySelector("details")?.setAttribute("open", "");
    old.replaceWith(message);
    if (hadFocus) message.querySelector("button").focus({ preventScroll: true });
  }
}

function setStatus(state, words) {
  if (status.className !== state) Object.assign(status, { className: state, textContent: words });
}

async function send() {
  const body = new FormData(composer);
  // In a file's own field, a browser writes a quote in its name as %22.
  if (file.files[0]) body.set("name", file.files[0].name);
  const response = await ask("say", { method: "POST", body });
  if (!response.ok) return tell(await response.text());
  text.value = "";
  replyTo("", "");
  dropFile();
  follows = true;
  ask(response.headers.get("Location")).then(async (fate) => tell(await fate.text()), () => {});
}

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  send().catch(() => tell(document.body.dataset.ended)).finally(() => (isSending = false));
});

text.addEventListener("keydown", (event) => {
  // Enter also picks a word in an input method. Safari tells that only by the key code.
  if (event.isComposing || event.keyCode === 229) return;
  if (event.key === "Escape") replyTo("", "");
  if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    composer.requestSubmit();
  }
});

restoreDraft();
text.addEventListener("input", keepDraft);
notice.addEventListener("click", () => tell(""));
file.addEventListener("change", () => hold(attached, file.files[0]?.name ?? ""));
attached.querySelector("button").addEventListener("click", dropFile);
replying.querySelector("button").addEventListener("click", () => replyTo("", ""));

document.addEventListener("click", ({ target, timeStamp }) => {
  const wish = target.closest("button")?.dataset ?? {};
  if (target.closest("summary")) follows = false;
  if (wish.reply) {
    replyTo(wish.reply, wish.about);
    text.focus();
  } else if (wish.post && !(wish.post === lastPost.to && timeStamp - lastPost.at < DOUBLE_CLICK)) {
    lastPost = { to: wish.post, at: timeStamp };
    follows = true;
    ask(wish.post, { method: "POST" }).then(
      async (response) => tell(await response.text()),
      () => tell(document.body.dataset.ended),
    );
  }
});

// The page follows the newest message, until the reader scrolls up.
let lastTop = 0;
main.addEventListener("scroll", () => {
  const isNearTheEnd = main.scrollHeight - main.scrollTop - main.clientHeight < NEAR_THE_END;
  follows = isNearTheEnd || (follows && main.scrollTop >= lastTop);
  lastTop = main.scrollTop;
});
const sizes = new ResizeObserver(() => follows && messages.firstChild && main.scrollTo(0, main.scrollHeight));
sizes.observe(messages);
sizes.observe(main);

for (let seen = 0; ; await new Promise((wake) => setTimeout(wake, POLL))) {
  try {
    const news = await (await ask(`news/${seen}`)).json();
    show(news.html);
    setStatus(news.state, news.status);
    if (mistake.textContent !== news.mistake) mistake.textContent = news.mistake;
    seen = news.seen;
  } catch {
    setStatus("ended", document.body.dataset.ended);
  }
}
