shell:
  effect: draft
  # The braces are filled in from the config's `sandbox`.
  description: >-
    Run a bash command in the workspace, for up to {seconds:g} s. There is no network, so nothing can be
    installed. Only the workspace's files outlast it: put scratch files in /tmp.
    python has pandas, openpyxl, xlrd, matplotlib, Pillow, python-docx, python-pptx and pytest.
    Also installed: {packages}. Count on no other program but the usual Unix tools.
    The font Noto Sans CJK SC has Chinese, regular and bold, and matplotlib already uses it.
    Before you deliver a picture or a PDF, look at it with read_file, and mend what is ugly.
  parameters:
    type: object
    properties:
      command: {type: string}
    required: [command]
