-- Ends an order and hands its result to the engine, once.
local order, due, job, inbox = unpack(KEYS)
local id, event, now, spare_if_tried = unpack(ARGV)
local task, holder, unsure = unpack(redis.call('HMGET', order, 'task', 'holder', 'unsure'))
if not task then return end
if spare_if_tried == '1' and (holder or (tonumber(unsure) or 0) > 0) then return end
-- The result goes first: a full Redis refuses a script's first write or none.
if event ~= '' then redis.call('XADD', inbox, '*', 'at', now, 'task', task, 'event', event) end
redis.call('DEL', order, job)
redis.call('ZREM', due, id)
