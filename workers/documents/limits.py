"""What one file may cost. docs/files.md and the refusals in the locale files state these."""

LARGEST = 20_000_000  # bytes; what Telegram lets a bot download
UNPACKED = 100_000_000  # bytes inside an archive, such as an XLSX or DOCX
MEMBERS = 500  # files of an archive
CHARACTERS = 20_000_000
PIXELS = 120_000_000
SCANS = 6  # pages of a PDF that are shown unasked

MEMORY = 1_500_000_000  # bytes of a parser's address space
CPU_SECONDS = 20
SECONDS = 60  # by the clock, which allows for a busy machine
AT_ONCE = 2
