-- Ends a lease with no result. The order is queued again when it is due.
local order_key, due = unpack(KEYS)
local id, holder, now, delay, unsure = unpack(ARGV)
local order = read_order(order_key, id)
if order and order.holder == holder then
  redis.call('HDEL', order.key, 'holder')
  redis.call('HINCRBY', order.key, 'unsure', unsure)
  redis.call('ZADD', due, now + delay, id)
  end_send(order, now)
end
