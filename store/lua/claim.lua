-- Gives an order to one holder, if its chat's pace allows.
--
-- The pace is a bucket of per_minute messages, kept as the time at which it will be full again.
--   post:  takes a turn, and is put back until that turn comes
--   meeting: a post that waits until it leaves a third of the bucket to the others
--   notice: a post that no task waits for; it is dropped where its turn would be over a minute away
--   spare: an edit; it gives way to posts, so it is dropped unless half the bucket is left
--   sign:  typing or a reaction; it takes no turn, and is dropped while a 429 holds
local order, due, job, moved = unpack(KEYS)
local id, holder, pace_prefix = ARGV[1], ARGV[2], ARGV[6]
local now, lease, per_minute = tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5])

local function drop()
  redis.call('DEL', order)
  redis.call('ZREM', due, id)
end

redis.call('DEL', job)
local body, held_by, agent, chat, pacing, during, turn, unsure =
  unpack(redis.call('HMGET', order, 'body', 'holder', 'agent', 'chat', 'pacing', 'during', 'turn', 'unsure'))
if not body or held_by then return nil end
if during ~= '' and redis.call('EXISTS', during) == 0 then return drop() end

local moved_to = redis.call('HGET', moved, chat)
if pacing ~= '' then
  local pace = pace_prefix .. agent .. ':' .. (moved_to or chat)
  local full, held = unpack(redis.call('HMGET', pace, 'full', 'held'))
  full, held = math.max(tonumber(full) or 0, now), tonumber(held) or 0
  if pacing == 'notice' and not turn and full - now > 120 then return drop() end
  if (pacing == 'spare' or pacing == 'sign') and held > now then return drop() end
  if pacing == 'spare' and full - now > 30 then return drop() end
  if pacing == 'meeting' and not turn and full - now > 40 then
    redis.call('ZADD', due, full - 40, id)
    return nil
  end
  if pacing ~= 'sign' and not turn then
    full = full + 60 / per_minute
    turn = full - 60
    redis.call('HSET', order, 'turn', turn)
    redis.call('HSET', pace, 'full', full)
    redis.call('EXPIRE', pace, math.ceil(math.max(full, held) - now) + 60)
  end
  local start = math.max(tonumber(turn) or 0, held)
  if start > now + 0.001 then
    redis.call('ZADD', due, start, id)
    return nil
  end
end

redis.call('HSET', order, 'holder', holder)
redis.call('ZADD', due, now + lease, id)
return {body, redis.call('HINCRBY', order, 'tries', 1), tonumber(unsure) or 0, moved_to or ''}
