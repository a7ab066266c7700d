-- KEYS: player. ARGV: name, bot, the token's hash, seconds until an unused guest expires.
redis.call('HSET', KEYS[1], 'name', ARGV[1], 'bot', ARGV[2], 'token:' .. ARGV[3], clock(),
  'created', clock(), 'seen', clock())
redis.call('EXPIRE', KEYS[1], ARGV[4])
