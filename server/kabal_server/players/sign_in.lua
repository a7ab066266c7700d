-- KEYS: player. ARGV: the token's hash, seconds until an unused guest expires.
if redis.call('HEXISTS', KEYS[1], 'token:' .. ARGV[1]) == 0 then return false end
redis.call('EXPIRE', KEYS[1], ARGV[2], 'XX')
return redis.call('HMGET', KEYS[1], 'name', 'bot', 'room', 'banned', 'label')
