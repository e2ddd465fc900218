doctor:
  picture: "[Doctor] 测试图片。"
  button: "[Doctor] 以上卡片均为测试。PassTo 运行时，点击此按钮会弹出提示。"
  press: 点我试试
pop_up:
  works: 按钮工作正常。
