# The repository that the scene `fix` works on. One of its tests fails.
name: notes
check: python -m pytest -q
files:
  AGENTS.md: |
    Use the standard library alone. Every rule of syncing has a test.
  sync.py: |
    """Joins the notes on a device with those on the server. A note is its time of change and its text."""


    def merge(device, server):
        merged = dict(server)
        for title, note in device.items():
            if title in server and note > server[title]:
                merged[title] = note
        return merged
  test_sync.py: |
    from sync import merge


    def test_the_later_edit_wins():
        assert merge({"a": (2, "new")}, {"a": (1, "old")}) == {"a": (2, "new")}
        assert merge({"a": (1, "old")}, {"a": (2, "new")}) == {"a": (2, "new")}


    def test_a_note_that_was_made_offline_is_kept():
        assert merge({"a": (1, "on the plane")}, {}) == {"a": (1, "on the plane")}
