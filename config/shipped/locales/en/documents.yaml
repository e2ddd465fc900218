unreadable:
  line: "{name}: {reason}"
  too_large: It is over 20 MB, the most that Telegram lets a bot download. Send it in smaller parts.
  encrypted: It needs a password. Send a copy saved without one.
  # Only in tasks that were stored before scans were shown and other kinds were kept.
  scanned: It is a scan, with no text to read. Send its pages as pictures, or run text recognition (OCR) on it first.
  unknown_kind: I cannot read this kind of file. Send it as text, CSV, XLSX, XLS, DOCX, PDF, PNG or JPEG.
  damaged: It is damaged or incomplete. Save it again and send the new copy.
  unsafe_path: Links, and paths that lead out of the archive or that no folder can hold, were left out.
  unpacks_too_large: >-
    It is too large once opened (the limits are 100 MB unpacked, 20 million characters, 120 megapixels
    and 1.5 GB of memory). Send a smaller part or picture, or a table as CSV.
  not_served: >-
    This team's own Bot API server does not hand files over. An operator has to run it with --local,
    and let PassTo read its folder at the same path.
  too_slow: Reading it took too long. Send only the pages or sheets that matter, or a table as CSV.
  empty: It is empty. Check that it was saved, then send it again.
  download_failed: Telegram did not hand it over. Send it again.
  storage_full: "Storage full: there is no room left to keep it. Send it again later, or ask an operator to make room."
  workspace_full: One task may hold 500 files and 100 MB, and this one would pass that. Send it with a new request.
gap:
  unknown_kind: "It was kept for the shell, and not read ({which})."
  not_understood: "It was kept for the shell, but my reader could not open it ({which}). A copy saved as PDF or CSV may work."
  not_unpacked: It was kept whole for the shell. Unpacked, it would pass a task's 500 files, 100 MB, or 20 MB a file.
  values_only: "This {which} was read as bare values: 7.5% as 0.075, an error as blank, and no leading zeros, strike-outs, comments, links, charts or marks on hidden rows. An XLSX keeps more."
  main_text_only: "Only the main text of this {which} was read: headers, footers, comments, text boxes, form fields and hidden marks may be missing, and 10⁶ reads as 106. A DOCX or PPTX keeps more."
  pages_shown_as_pictures: "These pages have no text, and are shown as pictures: {which}."
  unread_comments: "It was read without its comments ({which})."
  unread_controls: "It was read without its tick boxes and other controls ({which})."
  unread_symbols: "Some symbols could not be read, and stand as � ({which})."
  pages_with_no_text: "These pages have no text to read: {which}."
  pages_with_unread_pictures: "The pictures on these pages were not read: {which}."
  formulas_with_no_value: "These formulas have no saved value, and were read as written: {which}."
  guessed_encoding: "Its encoding was guessed as {which}. If it reads wrong, save it as UTF-8."
  unread_pictures: "It was read without its pictures ({which})."
  unread_charts: "It was read without its charts ({which})."
  unread_diagrams: "It was read without its diagrams ({which})."
  unread_equations: "It was read without its equations ({which})."
  unread_text_boxes: "It was read without its text boxes ({which})."
  unread_embedded_files: "It was read without its embedded files ({which})."
  unread_frames: "Only its first frame was read, and not the other {which}."
