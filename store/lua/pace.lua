-- One bot's pace in one chat: at most `limit` posts in any minute, and a line for those that have to wait.
--
--   PACE        a hash; `held` is the end of a 429, and `refused` the time of the last refusal
--   PACE:sent   the posts of the last minute, each by when its send ended
--   PACE:line   the orders that wait, by rank and then by the age of their work
--   PACE:owed   the tasks that got an ACK in the last minute, and no DONE yet
local MINUTE = 60.5 -- with a margin, as no two processes read the clock quite alike
local LONGEST_SEND = 30 -- assumed until a send is known to have ended
local KEPT = 3600

-- `leaves` is the share of the pace that it leaves to the others, and `owes` whether it spares the DONEs' room.
local PACINGS = {
  urgent = {rank = 0, leaves = 0},
  post = {rank = 1, leaves = 0},
  notice = {rank = 2, leaves = 1 / 4},
  ack = {rank = 3, leaves = 0, owes = true},
  meeting = {rank = 4, leaves = 1 / 3},
  edit = {rank = 5, leaves = 1 / 2, owes = true},
  spare = {rank = 6, leaves = 1 / 2, owes = true},
}

local function pace_of(name, limit, now, exists)
  local pace, sent, line, owed = {}, name .. ':sent', name .. ':line', name .. ':owed'
  local held, refused = unpack(redis.call('HMGET', name, 'held', 'refused'))
  pace.held = tonumber(held) or 0

  local function add(key, score, member)
    redis.call('ZADD', key, score, member)
    redis.call('EXPIRE', key, KEPT)
  end

  local function recent(key)
    redis.call('ZREMRANGEBYSCORE', key, '-inf', now - MINUTE)
    return redis.call('ZCARD', key)
  end

  -- Puts an order in line. Returns when it may go, or when to ask again.
  function pace.turn_of(order)
    local pacing = PACINGS[order.pacing]
    add(line, pacing.rank * 1e10 + (tonumber(order.since) or 0), order.id)
    redis.call('HSET', order.key, 'line', line)
    if order.pacing ~= 'ack' then redis.call('ZREM', owed, order.task) end -- the line speaks for it now

    local function head() return redis.call('ZRANGE', line, 0, 0)[1] end
    while not exists(head()) do redis.call('ZREM', line, head()) end -- or it would hold its room for good

    local needed = redis.call('ZRANK', line, order.id) + 1 + math.floor(limit * pacing.leaves)
    if pacing.owes then needed = needed + recent(owed) end
    if order.pacing == 'ack' then needed = needed + 1 end -- for its own DONE

    local used, turn = recent(sent), pace.held
    local lacking = math.min(used + needed - limit, used)
    if lacking > 0 then
      local ended = redis.call('ZRANGE', sent, lacking - 1, lacking - 1, 'WITHSCORES')[2]
      turn = math.max(turn, math.min(tonumber(ended), now) + MINUTE)
    elseif needed > limit then
      turn = math.max(turn, now + MINUTE / limit) -- those ahead are about to go
    end
    if order.reason and used >= limit / 4 then -- so that a burst of refusals gathers into few posts
      turn = math.max(turn, (tonumber(refused) or 0) + MINUTE / limit)
    end
    return turn
  end

  function pace.take(order, try)
    local post = order.id .. ':' .. try
    redis.call('ZREM', line, order.id)
    add(sent, now + LONGEST_SEND, post)
    redis.call('HSET', order.key, 'sent', sent, 'post', post)
    if order.pacing == 'ack' then add(owed, now, order.task) end
    if order.reason then
      redis.call('HSET', name, 'refused', now)
      redis.call('EXPIRE', name, KEPT)
    end
  end

  return pace
end

