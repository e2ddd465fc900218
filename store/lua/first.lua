-- The inbox's first event, and the reads that handling it is likely to make, each with its reply.
-- They are only guesses: one that is wrong or missing costs a round trip, and changes nothing else.
local inbox, prefix, day = KEYS[1], ARGV[1], ARGV[2]
local entry = redis.call('XRANGE', inbox, '-', '+', 'COUNT', 1)[1]
if not entry then return {} end

local reads = {}
local function read(command, name, ...)
  local reply = redis.call(command, prefix .. name, ...)
  table.insert(reads, {{command, prefix .. name, ...}, reply})
  return reply
end
local function whole(number) return string.format('%.0f', number or 0) end

local function for_task(id)
  local task = cjson.decode(read('GET', 'task:' .. id))
  local chat = whole(task.chat.was or task.chat.id)
  read('LRANGE', 'journal:' .. id, whole(task.round), '-1')
  read('HGET', 'tasks:weights', id)
  read('HGET', 'chats:moved', whole(task.chat.id))
  read('HLEN', 'running:' .. chat)
  read('HMGET', 'spend:' .. chat .. ':' .. day, 'dollars', 'tokens')
end

local function for_message(said)
  local id, topic = whole(said.place.chat), whole(tonumber(said.topic))
  local chat = read('HGET', 'chats:came_from', id) or id
  read('HGET', 'chats:moved', id)
  read('HGETALL', 'bots')
  read('HGET', 'held:' .. chat, topic .. ':' .. whole(said.sender.id))
  read('EXISTS', table.concat({'heard', id, whole(said.place.message), whole(said.date)}, ':'))
  read('HGETALL', table.concat({'album', said.place.account, id, topic, whole(said.sender.id)}, ':'))
  read('HLEN', 'memory:' .. chat)
  read('HGETALL', 'running:' .. chat)
  read('ZREVRANGE', 'waiting:' .. chat, '0', '9')
  read('ZCARD', 'waiting:' .. chat)
  read('GET', 'tasks:last_id')
  for _, task in ipairs(read('ZRANGE', 'recent:' .. chat .. ':' .. topic, '0', '-1')) do
    read('GET', 'task:' .. task)
  end
end

local fields = {}
for i = 1, #entry[2], 2 do fields[entry[2][i]] = entry[2][i + 1] end
pcall(function() -- what cannot be read is for the engine to set aside
  if fields.task then return for_task(fields.task) end
  local event = cjson.decode(fields.event)
  if event.kind == 'said' then for_message(event) end
end)
return {entry[1], fields.at or '0', fields.event or '', fields.task or '', reads}
