unreadable:
  line: "{name}：{reason}"
  partly: "已读取，但请注意：{detail}。"
  too_large: 文件超过 20 MB，这是 Telegram 允许机器人下载的上限。请拆成几个小文件再发。
  encrypted: 文件需要密码。请另存一份不带密码的再发。
  scanned: 这是扫描件，没有可读取的文字。请把页面作为图片发送，或先做文字识别（OCR）。
  damaged: 文件已损坏或不完整。请重新保存后再发。
  unknown_kind: 无法读取这种文件。请改用文本、CSV、XLSX、DOCX、PDF、PNG 或 JPEG。
  unpacks_too_large: 文件打开后过大（上限为解压后 100 MB、2000 万字符、1.2 亿像素、1.5 GB 内存）。请只发其中一部分或缩小图片，表格可改用 CSV。
  too_slow: 读取耗时过长。请只发需要的页面或工作表，表格可改用 CSV。
  empty: 文件是空的。请确认已保存，然后重新发送。
  download_failed: 未能从 Telegram 下载这个文件。请重新发送。
  storage_full: 存储空间已满。请稍后再发，或请管理员腾出空间。
