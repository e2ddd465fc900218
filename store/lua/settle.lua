-- Ends an order and hands its result to the engine, once. One that is recalled is left for the engine to end.
local order_key, due, job, inbox = unpack(KEYS)
local id, event, now, how = unpack(ARGV)
local order = read_order(order_key, id)
if not order then return end
if how == 'recall' then return redis.call('HSET', order_key, 'recalled', 1) end
if how == 'by_worker' and order.recalled then return end
if how == 'unless_tried' and (order.holder or (tonumber(order.unsure) or 0) > 0) then return end
-- The result goes first: a full Redis refuses a script's first write or none.
if event ~= '' then redis.call('XADD', inbox, '*', 'at', now, 'task', order.task, 'event', event) end
redis.call('DEL', job)
drop(order, due)
if how == 'by_worker' then end_send(order, now) end
