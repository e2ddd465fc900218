language:
  name: Runic
  own_name: ᚱᚢᚾ
  letters: ᚠ-ᛪ
