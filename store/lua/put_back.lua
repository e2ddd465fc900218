-- Ends a lease with no result. The order is queued again when it is due.
local order, due = unpack(KEYS)
local id, holder, at, unsure = unpack(ARGV)
if redis.call('HGET', order, 'holder') == holder then
  redis.call('HDEL', order, 'holder')
  redis.call('HINCRBY', order, 'unsure', unsure)
  redis.call('ZADD', due, at, id)
end
