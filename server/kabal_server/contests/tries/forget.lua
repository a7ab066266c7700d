-- Gives a try back, unless another device has begun it anew. KEYS: attempts. ARGV: player, room.
if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then redis.call('HDEL', KEYS[1], ARGV[1]) end
