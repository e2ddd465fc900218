"""`passto demo`: the real daemon against the stand-ins, with a scripted model and one member."""
