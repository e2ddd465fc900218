unreadable:
  line: "{name}: {reason}"
  partly: "It was read, but note: {detail}."
  too_large: It is over 20 MB, the most that Telegram lets a bot download. Send it in smaller parts.
  encrypted: It needs a password. Send a copy saved without one.
  scanned: It is a scan, with no text to read. Send its pages as pictures, or run text recognition (OCR) on it first.
  damaged: It is damaged or incomplete. Save it again and send the new copy.
  unknown_kind: I cannot read this kind of file. Send it as text, CSV, XLSX, DOCX, PDF, PNG or JPEG.
  unpacks_too_large: >-
    It is too large once opened (the limits are 100 MB unpacked, 20 million characters, 120 megapixels
    and 1.5 GB of memory). Send a smaller part or picture, or a table as CSV.
  too_slow: Reading it took too long. Send only the pages or sheets that matter, or a table as CSV.
  empty: It is empty. Check that it was saved, then send it again.
  download_failed: Telegram did not hand it over. Send it again.
  storage_full: There is no room left to store it. Send it again later, or ask an operator to make room.
