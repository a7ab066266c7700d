-- Stores a request, unless another has its number.
-- KEYS: the request. ARGV: its secret's hash, the name, the device's system, seconds to keep it.
if (redis.call('HGET', KEYS[1], 'secret') or ARGV[1]) ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'secret', ARGV[1], 'name', ARGV[2], 'system', ARGV[3], 'at', clock())
redis.call('EXPIRE', KEYS[1], ARGV[4])
return 1
