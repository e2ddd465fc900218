# The report on the cards that `passto doctor --live` posts: all that has made Telegram refuse a message.
request: a test of the cards
report:
  conclusions:
    - This card is a test, with **bold**, `code` and a [link](https://core.telegram.org/bots/api).
    - 汉字, عربي and 👩🏽‍💻 take different room, and **this** is still bold.
  evidence: ["List<int>, 2*3*4, a || b and __init__.py stay as they are."]
  next_steps: [Open the folded parts.]
  deliverable: |
    # Formatting

    *Italic*, ~~struck~~, **bold with `code`**, and [a **bold** link](https://example.com/a_(b)?c=d#e).
    [This machine](http://localhost:3000) and [a placeholder](https://{host}/v1) are written out.

    > A quote inside the folded quote.

    ```python
    print("<b>" + "🚀")
    ```

    | Region | Sales |
    |---|---|
    | 华东 | 1,200 |

# Repeated until the card is full.
filler: "- **🚀 汉字** and plain words that fill the card\n"
