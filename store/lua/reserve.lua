-- Sets money aside for one model call, so that calls at once cannot overrun a group's day together.
-- Returns what was set aside, or nothing where the calls under way have to settle first.
local book, holds = unpack(KEYS)
local id, order_prefix = ARGV[1], ARGV[2]
local wanted, cap = cjson.decode(ARGV[3]), cjson.decode(ARGV[4])

local held, others = {dollars = 0, tokens = 0}, redis.call('HGETALL', holds)
for i = 1, #others, 2 do
  if redis.call('EXISTS', order_prefix .. others[i]) == 0 then
    redis.call('HDEL', holds, others[i])
  elseif others[i] ~= id then
    for unit, amount in pairs(cjson.decode(others[i + 1])) do held[unit] = held[unit] + amount end
  end
end

local granted = {}
for unit, amount in pairs(wanted) do
  local left = math.max(cap[unit] - (tonumber(redis.call('HGET', book, unit)) or 0), 0)
  if amount > 0 and held[unit] > 0 and left - held[unit] < amount then return nil end
  granted[unit] = math.min(amount, left)
end
redis.call('HSET', holds, id, cjson.encode(granted))
redis.call('EXPIRE', holds, 86400)
return cjson.encode(granted)
