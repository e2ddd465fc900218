-- Extends a holder's leases. Returns the orders that no longer exist, or are recalled.
local due, prefix, holder, expiry = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local gone = {}
for i = 4, #ARGV do
  local id = ARGV[i]
  local agent, held_by, recalled = unpack(redis.call('HMGET', prefix .. id, 'agent', 'holder', 'recalled'))
  if not agent or recalled then
    table.insert(gone, id)
  elseif held_by == holder then
    redis.call('ZADD', due, expiry, id)
  end
end
return gone
