menu: {poll: 请两个席位说出最坏的情况}
meeting:
  name: {poll: 征询}
  title: {ballot: 意见}
  field: {worst_case: 最坏的情况}
  poll: {ask: 值得吗？}
typed:
  verb: {poll: 征询}
