-- Counts one use in a window that starts with the first. KEYS: quota. ARGV: seconds.
local used = redis.call('INCR', KEYS[1])
if used == 1 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
return used
