-- Empties the queues of all agents but those named, and gives the orders that waited in them.
local queues, queue_prefix, order_prefix = KEYS[1], ARGV[1], ARGV[2]
local is_named, found = {}, {}
for i = 3, #ARGV do is_named[ARGV[i]] = true end

for _, queue in ipairs(redis.call('SMEMBERS', queues)) do
  if queue:sub(1, #queue_prefix) == queue_prefix and not is_named[queue:match('(.*):', #queue_prefix + 1)] then
    for _, id in ipairs(redis.call('LRANGE', queue, 0, -1)) do
      local body, holder, unsure = unpack(redis.call('HMGET', order_prefix .. id, 'body', 'holder', 'unsure'))
      if body and not holder then table.insert(found, {body, tonumber(unsure) or 0}) end
    end
    redis.call('DEL', queue)
    redis.call('SREM', queues, queue)
  end
end
return found
