-- All that changes which task holds which file, and what that weighs. store/holdings.py has the layout.
local prefix, now = ARGV[1], ARGV[2]
local holders, loose = prefix .. 'blobs:holders', prefix .. 'blobs:loose'
local total, weights = prefix .. 'tasks:weight', prefix .. 'tasks:weights'
local SHARE = 0.75 -- of the room that other groups' open tasks leave
local CANDIDATES = 5000 -- ended tasks that an eviction chooses from
local op = {}

local function files_of(task) return prefix .. 'files:' .. task end
local function size_of(id) return tonumber(id:match('^%d+')) end
local function weight_of(task) return tonumber(redis.call('HGET', weights, task)) or 0 end

local function weight_of_all(...)
  local sum = 0
  for _, tasks in ipairs({...}) do
    for _, task in ipairs(tasks) do sum = sum + weight_of(task) end
  end
  return sum
end

local function listed(name) return redis.call('ZRANGE', prefix .. name, 0, -1) end

local function weigh(task, change)
  redis.call('ZADD', prefix .. 'tasks:touched', 'XX', now, task) -- so that a backup under way reads it again
  if change == 0 then return end
  redis.call('HINCRBY', weights, task, change)
  redis.call('INCRBY', total, change)
end

-- A field's size, and its blob if it names one.
local function entry(task, field)
  if field:sub(1, 1) ~= '@' then return redis.call('HSTRLEN', files_of(task), field) end
  local id = redis.call('HGET', files_of(task), field)
  return id and size_of(id) or 0, id
end

local function holds(task, digest)
  return redis.call('HEXISTS', files_of(task), '@' .. digest) + redis.call('HEXISTS', files_of(task), digest) > 0
end

local function drop(task, field)
  local size, id = entry(task, field)
  redis.call('HDEL', files_of(task), field)
  weigh(task, -size)
  if id and redis.call('HINCRBY', holders, id, -1) <= 0 then
    redis.call('HDEL', holders, id)
    redis.call('ZADD', loose, 0, id)
  end
end

-- Which limit leaves a group no room for so many bytes. Ended tasks do not count: they are evicted.
function op.lack(group, size, cap)
  local all = weight_of_all(listed('tasks:with:running'), listed('tasks:with:waiting'), listed('tasks:with:parked'))
  local own = weight_of_all(redis.call('HKEYS', prefix .. 'running:' .. group), listed('waiting:' .. group))
  if all + size > tonumber(cap) then return 'limit' end
  if own + size > SHARE * (cap - all + own) then return 'share' end
end

-- Gives a blob that has all its parts to a task. With no cap, it replaces the file of that digest.
function op.link(task, digest, id, parts, group, cap)
  if redis.call('EXISTS', prefix .. 'task:' .. task) == 0 then return 'gone' end
  if redis.call('LLEN', prefix .. 'blob:' .. id) ~= tonumber(parts) then return 'swept' end
  local is_there = holds(task, digest)
  if cap then
    if is_there then return end
    local lack = op.lack(group, size_of(id), cap)
    if lack then return lack end
  elseif not is_there then
    return
  end
  redis.call('HSET', holders, id, 1)
  redis.call('ZREM', loose, id)
  drop(task, digest)
  drop(task, '@' .. digest)
  redis.call('HSET', files_of(task), '@' .. digest, id)
  weigh(task, size_of(id))
end

-- Gives the target those of the source's files that it lacks: all, or the ones of these digests.
function op.share(source, target, digests)
  for _, field in ipairs(redis.call('HKEYS', files_of(source))) do
    local digest = field:match('%x+')
    if (not digests or digests:find(digest, 1, true)) and not holds(target, digest) then
      local size, id = entry(source, field)
      redis.call('HSET', files_of(target), field, redis.call('HGET', files_of(source), field))
      if id then redis.call('HINCRBY', holders, id, 1) end
      weigh(target, size)
    end
  end
end

function op.keep_only(task, digests)
  local kept = {}
  for digest in digests:gmatch('%x+') do kept[digest] = true end
  for _, field in ipairs(redis.call('HKEYS', files_of(task))) do
    if not kept[field:match('%x+')] then drop(task, field) end
  end
end

-- Leaves a task no file and no weight.
function op.clear(task)
  op.keep_only(task, '')
  weigh(task, -weight_of(task))
  redis.call('HDEL', weights, task)
end

function op.discard(id)
  if redis.call('ZREM', loose, id) == 1 then redis.call('UNLINK', prefix .. 'blob:' .. id) end
end

-- Deletes the blobs that no task holds, unless a backup may still have to read them.
function op.sweep()
  if redis.call('EXISTS', prefix .. 'backup') == 1 then return 0 end
  for _, id in ipairs(redis.call('ZRANGEBYSCORE', loose, '-inf', now)) do
    redis.call('UNLINK', prefix .. 'blob:' .. id)
    redis.call('ZREM', loose, id)
  end
  return 1
end

-- Ended tasks that together weigh `excess`: each time the oldest of the group that has most.
function op.evictable(excess, most)
  local groups, chosen = {}, {}
  for _, task in ipairs(redis.call('ZRANGE', prefix .. 'tasks:evictable', 0, CANDIDATES - 1)) do
    local record = redis.call('GET', prefix .. 'task:' .. task)
    local chat = record and cjson.decode(record).chat or {id = 0}
    local name = tonumber(chat.was) or chat.id
    groups[name] = groups[name] or {weight = 0}
    groups[name].weight = groups[name].weight + weight_of(task)
    table.insert(groups[name], task)
  end
  excess = tonumber(excess)
  while excess > 0 and #chosen < tonumber(most) do
    local heaviest
    for _, group in pairs(groups) do
      if #group > 0 and (not heaviest or group.weight > heaviest.weight) then heaviest = group end
    end
    if not heaviest then break end
    local task = table.remove(heaviest, 1)
    heaviest.weight, excess = heaviest.weight - weight_of(task), excess - weight_of(task)
    table.insert(chosen, task)
  end
  return chosen
end

return op[ARGV[3]](unpack(ARGV, 4))
