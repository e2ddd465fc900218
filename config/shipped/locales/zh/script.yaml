script:
  request: "来自 {source} 上的脚本的请求"
  files: "附件：{names}"
  not_admitted: "该群组未获准入：{why}。如需准入：{fix}"
  only_starts: 脚本只能发起新任务。请去掉命令或 --task。
  too_large: 文件超过 20 MB。请拆成几个小文件。
