-- Notes that an agent does without something. The operators hear of it if it is new, unless they lately did.
local losses, told, inbox = unpack(KEYS)
local field, loss, quiet, now, alert = unpack(ARGV)

if redis.call('HSET', losses, field, loss) == 1 and redis.call('SET', told, '', 'NX', 'EX', quiet) then
  redis.call('XADD', inbox, '*', 'at', now, 'event', alert)
end
