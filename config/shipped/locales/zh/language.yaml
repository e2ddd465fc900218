language:
  name: Chinese
  own_name: 中文
  everywhere: "yes"
  letters: '\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff'
  foreign_letters: '\u3040-\u30ff'  # kana: Japanese has these characters too
