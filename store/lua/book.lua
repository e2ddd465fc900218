-- Ends an order's reservation, and charges the group's day and the order. Returns all that the order has cost.
--
-- With no spend given, only a reservation that a lost try left behind is ended, and it is charged in full.
-- While the order has a holder, the reservation may be that one's, so only the holder can tell.
local book, holds, spenders, order = unpack(KEYS)
local id, group, kept, agent, spend, is_holder = unpack(ARGV)
local owner, holder, unsure = unpack(redis.call('HMGET', order, 'agent', 'holder', 'unsure'))

if spend == '' then
  local was_lost = (tonumber(unsure) or 0) > 0 and (is_holder == '1' or not holder)
  agent, spend = owner, was_lost and redis.call('HGET', holds, id)
end
if spend then
  for unit, amount in pairs(cjson.decode(spend)) do
    redis.call('HINCRBYFLOAT', book, unit, amount)
    redis.call('HINCRBYFLOAT', book, unit .. ':' .. agent, amount)
    if owner then redis.call('HINCRBYFLOAT', order, unit, amount) end
  end
  redis.call('HDEL', holds, id)
  redis.call('SADD', spenders, group)
  redis.call('EXPIRE', spenders, kept)
  redis.call('EXPIRE', book, kept)
end
return redis.call('HMGET', order, 'dollars', 'tokens')
