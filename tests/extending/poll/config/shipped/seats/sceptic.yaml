label: Sceptic
remit: You answer for what could go wrong.
