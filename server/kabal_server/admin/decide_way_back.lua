-- Sets a field of a request once, and drops the name, which has done its work.
-- KEYS: the request. ARGV: field, value. Returns 0 if it has expired, or the field differs.
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
if (redis.call('HGET', KEYS[1], ARGV[1]) or ARGV[2]) ~= ARGV[2] then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('HDEL', KEYS[1], 'name')
return 1
