shell:
  effect: draft
  description: >-
    Run a bash command in the workspace, with no network. Only the workspace's files outlast it.
    python has pandas, openpyxl, xlrd, matplotlib (Chinese font already set) and pytest.
  parameters:
    type: object
    properties:
      command: {type: string}
    required: [command]
