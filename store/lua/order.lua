-- What the scripts that handle an order share.
local function read_order(key, id)
  local fields, order = redis.call('HGETALL', key), {key = key, id = id}
  for i = 1, #fields, 2 do order[fields[i]] = fields[i + 1] end
  return #fields > 0 and order
end

local function leave_line(order)
  if order.line then redis.call('ZREM', order.line, order.id) end
end

local function drop(order, due)
  leave_line(order)
  redis.call('DEL', order.key)
  redis.call('ZREM', due, order.id)
end

-- Telegram counts a post when it arrives, which is at the latest when its send has ended.
local function end_send(order, now)
  if order.sent then redis.call('ZADD', order.sent, 'XX', now, order.post) end
end

