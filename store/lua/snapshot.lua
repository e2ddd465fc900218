-- Reads KEYS. With arguments, it reads instead every key outside the families passed over, and those of
-- the tasks that are running or were touched lately. It then also lists the tasks that exist.
local function read(name)
  local kind, data = redis.call('TYPE', name).ok, {}
  if kind == 'string' then data = {redis.call('GET', name)}
  elseif kind == 'list' then data = redis.call('LRANGE', name, 0, -1)
  elseif kind == 'set' then data = redis.call('SMEMBERS', name)
  elseif kind == 'hash' then data = redis.call('HGETALL', name)
  elseif kind == 'zset' then data = redis.call('ZRANGE', name, 0, -1, 'WITHSCORES')
  elseif kind == 'stream' then data = redis.call('XRANGE', name, '-', '+') end
  return {name, kind, redis.call('PTTL', name), data}
end

local values = {}
for _, name in ipairs(KEYS) do table.insert(values, read(name)) end
if #ARGV == 0 then return {values} end

local prefix, families, touched, running, since = unpack(ARGV)
local passed_over = {}
for family in families:gmatch('[^,]+') do passed_over[family] = true end
for _, name in ipairs(redis.call('KEYS', prefix .. '*')) do
  if not passed_over[name:match('[^:]+', #prefix + 1)] then table.insert(values, read(name)) end
end
for _, tasks in ipairs({redis.call('ZRANGEBYSCORE', touched, since, '+inf'), redis.call('ZRANGE', running, 0, -1)}) do
  for _, task in ipairs(tasks) do
    for i = 6, #ARGV do table.insert(values, read(prefix .. ARGV[i] .. ':' .. task)) end
  end
end
return {values, redis.call('ZRANGE', touched, 0, -1)}
