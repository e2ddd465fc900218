"""The rules, pure: no IO and no clock."""
