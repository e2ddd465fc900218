menu: {poll: Ask two seats for the worst case}
meeting:
  name: {poll: Poll}
  title: {ballot: Ballot}
  field: {worst_case: At worst}
  poll: {ask: "Is that worth it?"}
typed:
  verb: {poll: "poll, straw poll"}
