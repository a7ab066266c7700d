-- KEYS: player. ARGV: the token's hash.
if redis.call('HEXISTS', KEYS[1], 'token:' .. ARGV[1]) == 0 then return false end
-- To the minute, so that most requests write nothing. A full store must not keep a player out.
if clock() - (redis.call('HGET', KEYS[1], 'seen') or 0) > 60000 then
  redis.pcall('HSET', KEYS[1], 'seen', clock())
end
return redis.call('HMGET', KEYS[1], 'name', 'bot', 'room', 'banned', 'label')
