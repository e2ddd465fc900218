class Unheard(Exception):
    def __init__(self, lack: str, detail: str = "") -> None:
        super().__init__(lack, detail)
        self.lack = lack  # has its words under `speech` in the locale files
        self.detail = detail  # for the log, and for `passto doctor`
