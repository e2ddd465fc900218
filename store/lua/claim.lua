-- Gives an order to one holder, if it is its turn. Else the order is due again when that may have come.
local order_key, due, job, moved, inbox = unpack(KEYS)
local id, holder, prefix, bot = ARGV[1], ARGV[2], ARGV[6], ARGV[7]
local now, lease, per_minute = tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5])
local MOST_NAMED = 60 -- members in one refusal, whose names then still fit a message

redis.call('DEL', job)
local order = read_order(order_key, id)
if not order or order.holder then return nil end
if order.during ~= '' and redis.call('EXISTS', order.during) == 0 then return drop(order, due) end

local function other(other_id)
  return other_id and read_order(prefix .. 'order:' .. other_id, other_id)
end

local function exists(other_id)
  return redis.call('EXISTS', prefix .. 'order:' .. other_id) == 1
end

local function wait_until(time)
  redis.call('ZADD', due, time, id)
  if order.meanwhile then -- an ACK's task goes on without it
    redis.call('XADD', inbox, '*', 'at', now, 'task', order.task, 'event', order.meanwhile)
    redis.call('HDEL', order.key, 'meanwhile')
  end
end

-- A refusal adds its member to an untried one that waits with the same reason.
local function joins_another(waiting)
  local first = other(redis.call('GET', waiting))
  if order.tries or order.others or not first or first.tries or first.id == id then return false end
  if redis.call('HINCRBY', first.key, 'named', 1) >= MOST_NAMED then return false end
  redis.call('HSET', first.key, 'others', (first.others or '') .. order.member .. '\n')
  return true
end

local ack = other(order.overtakes)
if ack and ack.holder then return wait_until(now) end -- it is on its way, and a task's posts keep their order
if ack and not ack.meanwhile then drop(ack, due) end

local moved_to, try = redis.call('HGET', moved, order.chat), (tonumber(order.tries) or 0) + 1
local name = prefix .. 'pace:' .. bot .. ':' .. (moved_to or order.chat)
local pace = order.pacing ~= '' and pace_of(name, per_minute, now, exists)
if order.pacing == 'sign' then
  if pace.held > now then return drop(order, due) end
elseif pace then
  local waiting = order.reason and name .. ':refusal:' .. order.reason
  if waiting and joins_another(waiting) then return drop(order, due) end
  leave_line(order) -- which is another one, if its group has moved
  local turn = pace.turn_of(order)
  if turn > now + 0.001 then
    if order.pacing == 'spare' then return drop(read_order(order_key, id), due) end
    if waiting then redis.call('SET', waiting, id, 'EX', KEPT) end
    return wait_until(turn)
  end
  pace.take(order, try)
end

redis.call('HSET', order.key, 'holder', holder, 'tries', try)
redis.call('ZADD', due, now + lease, id)
return {order.body, try, tonumber(order.unsure) or 0, moved_to or '', order.others or ''}
