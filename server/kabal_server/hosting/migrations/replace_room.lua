-- A room that has just expired must not come back as half a hash. KEYS: room. ARGV: its JSON.
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], 'room', ARGV[1]) end
