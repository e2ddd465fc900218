heading: {conclusion: ᛖᚾᛞ}
button: {approve: ᛏᚨᚲ}
menu: {status: ᛋᛏᚨᛏ}
meeting:
  outcome: {approve: ᛏᚨᚲᛖᚾ}
console: {sign_out: ᚢᛏ}
typed:
  "yes": ᛃᚨ
  verb: {poll: ᚠᚱᚨᚷ}
