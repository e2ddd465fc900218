-- A short text that changes whenever one of the hashes in KEYS does.
local marks = {}
for n, name in ipairs(KEYS) do
  for _, value in ipairs(redis.call('HVALS', name)) do table.insert(marks, n .. redis.sha1hex(value)) end
end
table.sort(marks)
return redis.sha1hex(table.concat(marks))
