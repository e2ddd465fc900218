-- Redis's time, except that it never goes back. Where the machine's clock is set back, this one stays ahead
-- by as much, and then runs a tenth slower until the two agree.
local time = redis.call('TIME')
local wall = time[1] + time[2] / 1e6
local seen, ahead = unpack(redis.call('HMGET', KEYS[1], 'seen', 'ahead'))
local passed = wall - (tonumber(seen) or 0)
ahead = math.max((tonumber(ahead) or 0) - (passed < 0 and passed or passed / 10), 0)
-- A store that takes no writes must still tell the time.
if math.abs(passed) >= 1 then redis.pcall('HSET', KEYS[1], 'seen', wall, 'ahead', ahead) end
return string.format('%.6f', wall + ahead)
