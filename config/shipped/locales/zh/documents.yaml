unreadable:
  line: "{name}：{reason}"
  too_large: 文件超过 20 MB，这是 Telegram 允许机器人下载的上限。请拆成几个小文件再发。
  encrypted: 文件需要密码。请另存一份不带密码的再发。
  scanned: 这是扫描件，没有可读取的文字。请把页面作为图片发送，或先做文字识别（OCR）。
  damaged: 文件已损坏或不完整。请重新保存后再发。
  unknown_kind: 无法读取这种文件。请改用文本、CSV、XLSX、XLS、DOCX、PDF、PNG 或 JPEG。
  unsafe_path: 链接，以及指向压缩包之外或无法存入文件夹的路径，已略过。
  unpacks_too_large: 文件打开后过大（上限为解压后 100 MB、2000 万字符、1.2 亿像素、1.5 GB 内存）。请只发其中一部分或缩小图片，表格可改用 CSV。
  not_served: 自建的 Bot API 服务器不提供文件下载。请管理员用 --local 运行它，并让 PassTo 能以相同路径读取它的目录。
  too_slow: 读取耗时过长。请只发需要的页面或工作表，表格可改用 CSV。
  empty: 文件是空的。请确认已保存，然后重新发送。
  download_failed: 未能从 Telegram 下载这个文件。请重新发送。
  storage_full: 存储空间已满。请稍后再发，或请管理员腾出空间。
  workspace_full: 一个任务最多容纳 500 个文件、共 100 MB，加上它会超出。请在新的请求中发送。
gap:
  unknown_kind: "已保存供命令行使用，未读取内容（{which}）。"
  not_understood: "已保存供命令行使用，但读取程序未能打开它（{which}）。可另存为 PDF 或 CSV 再试。"
  not_unpacked: 已原样保存供命令行使用。解压后会超出任务的上限（500 个文件、共 100 MB、单个文件 20 MB）。
  values_only: "这个 {which} 只读取了单元格的值：7.5% 读作 0.075，错误值读作空白，不含前导零、删除线、批注、链接、图表和隐藏行标记。XLSX 能保留更多。"
  main_text_only: "这个 {which} 只读取了正文：页眉、页脚、批注、文本框、表单域和隐藏标记可能缺失，10⁶ 会读成 106。DOCX 或 PPTX 能保留更多。"
  pages_shown_as_pictures: "这些页没有文字层，已作为图片提供：{which}。"
  unread_comments: "已读取，但不含其中的批注（{which}）。"
  unread_controls: "已读取，但不含其中的复选框等控件（{which}）。"
  unread_symbols: "有些符号无法读取，以 � 代替（{which}）。"
  pages_with_no_text: "这些页没有可读取的文字：{which}。"
  pages_with_unread_pictures: "这些页上的图片未读取：{which}。"
  formulas_with_no_value: "这些公式没有保存结果，已按原文读取：{which}。"
  guessed_encoding: "文件编码是推测的（{which}）。如有乱码，请另存为 UTF-8。"
  unread_pictures: "已读取，但不含其中的图片（{which}）。"
  unread_charts: "已读取，但不含其中的图表（{which}）。"
  unread_diagrams: "已读取，但不含其中的图示（{which}）。"
  unread_equations: "已读取，但不含其中的数学公式（{which}）。"
  unread_text_boxes: "已读取，但不含其中的文本框（{which}）。"
  unread_embedded_files: "已读取，但不含其中的嵌入文件（{which}）。"
  unread_frames: "只读取了第一帧，其余 {which} 帧未读取。"
