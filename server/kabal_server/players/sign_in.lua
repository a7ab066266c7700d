-- KEYS: player. ARGV: the token's hash, seconds until an unused guest expires.
if redis.call('HEXISTS', KEYS[1], 'token:' .. ARGV[1]) == 0 then return false end
redis.call('EXPIRE', KEYS[1], ARGV[2], 'XX')
-- To the minute, so that most requests write nothing. A full store must not keep a player out.
if clock() - (redis.call('HGET', KEYS[1], 'seen') or 0) > 60000 then
  redis.pcall('HSET', KEYS[1], 'seen', clock())
end
return redis.call('HMGET', KEYS[1], 'name', 'bot', 'room', 'banned', 'label')
