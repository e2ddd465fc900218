-- Makes a post urgent. If it waits in line, it asks for its turn anew.
local order_key, due = unpack(KEYS)
local id, now = unpack(ARGV)
local order = read_order(order_key, id)
if not order then return end
redis.call('HSET', order.key, 'pacing', 'urgent')
if order.line and redis.call('ZSCORE', order.line, id) then redis.call('ZADD', due, now, id) end
