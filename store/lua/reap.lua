-- Finds the orders that are due. One that is still held has lost its holder, and nobody knows how far it got.
local due, prefix, now, next_look, queue_prefix = KEYS[1], unpack(ARGV)
local found = {}
for _, id in ipairs(redis.call('ZRANGEBYSCORE', due, '-inf', now, 'LIMIT', 0, 500)) do
  local order = prefix .. id
  local agent, lane, task, step, tries, holder =
    unpack(redis.call('HMGET', order, 'agent', 'lane', 'task', 'step', 'tries', 'holder'))
  if agent then
    if holder then
      redis.call('HDEL', order, 'holder')
      redis.call('HINCRBY', order, 'unsure', 1)
    end
    redis.call('ZADD', due, next_look, id)
    local queued = redis.call('LPOS', queue_prefix .. agent .. ':' .. lane, id)
    table.insert(found, {id, agent, lane, task, step, tonumber(tries) or 0, queued and 1 or 0})
  else
    redis.call('ZREM', due, id)
  end
end
return found
