-- Takes or renews the Router's lease, unless another Router holds it.
-- Its end is written in it, since the key's own expiry goes by a clock that can be set back.
local name, now, seconds = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local holder, ends = (redis.call('GET', KEYS[1]) or name):match('^([^\n]*)\n?(.*)')
if holder ~= name and now < (tonumber(ends) or math.huge) then return 0 end
redis.call('SET', KEYS[1], name .. '\n' .. (now + seconds), 'PX', math.max(seconds * 1000, 1))
return 1
