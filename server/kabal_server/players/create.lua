-- KEYS: player. ARGV: name, bot, the token's hash.
redis.call('HSET', KEYS[1], 'name', ARGV[1], 'bot', ARGV[2], 'token:' .. ARGV[3], clock(),
  'created', clock(), 'seen', clock(), 'guest', 1)
