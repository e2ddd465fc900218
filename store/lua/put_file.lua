-- Stores a file for a task. It may pass the cap only while finished tasks are left for the engine to evict.
local files, record, weight, weights, evictable = unpack(KEYS)
local task, digest, content, cap = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
if redis.call('HEXISTS', files, digest) == 1 then return 1 end
if redis.call('EXISTS', record) == 0 then return 0 end
local excess = (tonumber(redis.call('GET', weight)) or 0) + #content - cap
for _, finished in ipairs(excess > 0 and redis.call('ZRANGE', evictable, 0, 9999) or {}) do
  excess = excess - (tonumber(redis.call('HGET', weights, finished)) or 0)
  if excess <= 0 then break end
end
if excess > 0 then return 0 end
redis.call('HSET', files, digest, content)
redis.call('INCRBY', weight, #content)
redis.call('HINCRBY', weights, task, #content)
return 1
